"""Tables of values, and facts about them."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _function, _limits, _native
from ._language import speaks
from ._words import GameText, Parameters, bound, decimal, game_of, number, numbers

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

WIN = -1
"""In a table: the player to move wins, but play can cycle so that the value is not finite."""
DRAW = -2
"""In a table: neither player can force an end."""
EXCLUDED = -3
"""In a table: the game has no such position."""


def default_time(game: GameText) -> float | None:
    """A built-in table always ends, but a rule may grow for ever."""
    is_rule = "->" in str(game) or str(game).lower().endswith(".game")
    return _limits.DEFAULT_TIME if is_rule else None


@speaks
def table(
    game: GameText | _function.Function,
    upto: int,
    *,
    set: Parameters = None,
    losing: bool = False,
    misere: bool = False,
    **limits: Unpack[_limits.Limits],
) -> NDArray[Any]:
    """The values for 0 to ``upto`` inclusive, with an axis for each number of a position.

    With ``losing``, the array says instead whether each position loses. With ``misere``, it has
    misère values: the mex rule, with 1 for a position that has no move.
    """
    # NumPy is slow to import, and the command never needs it.
    import numpy as np

    upto = bound("upto", upto)
    if callable(game):
        values = np.array(_function.values(game, upto, misere, limits), dtype=np.int64)
        return np.equal(values, 0).view() if losing else values
    bounds = _limits.native(limits, default_time(game))
    arity, cells = _native.table(game_of(game, set), upto, losing, misere, bounds)
    return np.frombuffer(cells, dtype="?" if losing else "<i8").reshape((upto + 1,) * arity)


@speaks
def summary(
    game: GameText, upto: int, *, set: Parameters = None, **limits: Unpack[_limits.Limits]
) -> dict[str, Any]:
    """The largest value, the histogram and the first losing positions, with no array."""
    bounds = _limits.native(limits, default_time(game))
    facts = _native.table_facts(game_of(game, set), bound("upto", upto), False, bounds)
    return dict(numbers(json.loads(facts)))


@speaks
def genus(
    game: GameText, upto: int, *, set: Parameters = None, **limits: Unpack[_limits.Limits]
) -> list[str | None]:
    """The genus of each position in misère play, in the order of a flattened table."""
    bounds = _limits.native(limits)
    return list(
        json.loads(_native.table_facts(game_of(game, set), bound("upto", upto), True, bounds))
    )


@speaks
def count(
    game: GameText,
    heaps: int,
    upto: int,
    *,
    mod: int | None = None,
    set: Parameters = None,
    **limits: Unpack[_limits.Limits],
) -> int:
    """How many ordered tuples of ``heaps`` heaps, each from 1 to ``upto``, are losing."""
    sizes, modulus = (
        (bound("heaps", heaps), bound("upto", upto)),
        None if mod is None else decimal(mod),
    )
    return number(_native.count(game_of(game, set), *sizes, modulus, _limits.native(limits)))
