"""What an opponent needs."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _limits, _native
from ._language import speaks
from ._solve import move
from ._verdict import Move
from ._words import GameText, Parameters, bound, position_words, settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


@speaks
def legal_moves(
    game: GameText,
    *position: Any,
    set: Parameters = None,
    layout: str | None = None,
    moves: int = 1000,
    **limits: Unpack[_limits.Limits],
) -> list[Move]:
    """The legal moves from a position, which is given as to ``solve``: the first ``moves``."""
    most, bounds = bound("moves", moves), _limits.native(limits)
    found = _native.moves(
        position_words(game, position), (settings(set), layout), (False, False), most, bounds
    )
    return [move(fields) for fields in json.loads(found)]


@speaks
def best_move(
    game: GameText,
    *position: Any,
    set: Parameters = None,
    layout: str | None = None,
    misere: bool = False,
    **limits: Unpack[_limits.Limits],
) -> Move | None:
    """The move of perfect play, or None if there is no move. When lost, it puts the end off."""
    bounds = _limits.native(limits)
    found = _native.moves(
        position_words(game, position), (settings(set), layout), (True, misere), 1, bounds
    )
    return next(map(move, json.loads(found)), None)
