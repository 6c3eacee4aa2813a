"""Who wins a position."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _function, _limits, _native
from ._errors import InputError
from ._language import LANG, say, speaks
from ._verdict import Move, Verdict
from ._words import GameText, Parameters, numbers, optional_bound, position_words, settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


@speaks
def solve(
    game: GameText | _function.Function,
    *position: Any,
    set: Parameters = None,
    layout: str | None = None,
    misere: bool = False,
    conjecture: bool = False,
    explain: bool = False,
    moves: int | None = 20,
    **limits: Unpack[_limits.Limits],
) -> Verdict:
    """Say who wins, by which moves, and why.

    More numbers than one position needs make a sum, and "+" joins another game, as in
    ``solve("nim", 3, 4, "+", "bash:3", 23)``. ``moves`` is how many winning moves to list, or None
    for all. ``set`` gives a rule its parameters. ``conjecture`` allows an unproved law.
    For a rule on a list or a bag, all the numbers are one position, and text is a string.
    ``layout`` says how a graph's file is laid out, where a warning says that it is open.

    A function takes a hashable position and gives its options. An option that is a ``Sum`` or a
    list leaves several independent parts.
    """
    most = optional_bound("moves", moves)
    if callable(game):
        if not position:
            raise InputError(say("function_has_no_position"))
        return _function.solve(game, position, misere, most, limits)
    flags = (misere, conjecture, explain)
    text = _native.solve(
        position_words(game, position), (settings(set), layout), flags, most, _limits.native(limits)
    )
    answer = json.loads(text)
    winning = [move(fields) for fields in answer.pop("winning_moves")]
    known = {name: numbers(answer[name]) for name in Verdict.__annotations__ if name in answer}
    return Verdict(winning_moves=winning, lang=LANG.get(), **known)


def move(fields: dict[str, Any]) -> Move:
    parts = fields.get("parts")
    if parts is not None:
        parts = [tuple(numbers(part)) for part in parts]
    return Move(tuple(numbers(fields["to"])), fields["text"], fields.get("picture"), parts)


class Start(NamedTuple):
    """Who wins from one vertex, and its value where that is known and finite."""

    winner: Literal["first", "second", "draw"]
    value: int | None


@speaks
def all_starts(
    game: str,
    *,
    layout: str | None = None,
    misere: bool = False,
    **limits: Unpack[_limits.Limits],
) -> dict[Any, Start]:
    """Who wins ``"graph:FILE"`` or ``"geography:FILE"`` from each vertex, in one run."""
    found = json.loads(_native.starts(game, layout, misere, _limits.native(limits)))
    return {numbers(at["vertex"]): Start(at["winner"], numbers(at["value"])) for at in found}


class BuiltIn(NamedTuple):
    """A built-in game: how it is written, its moves, a position, and how it is solved."""

    name: str
    rule: str
    example: str
    method: str


@speaks
def games(*, lang: str | None = None) -> list[BuiltIn]:
    """The built-in games that have names."""
    listed = json.loads(_native.games(LANG.get()))["games"]
    return [BuiltIn(*(game[name] for name in BuiltIn._fields)) for game in listed]
