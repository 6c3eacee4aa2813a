"""Tables of values, and facts about them."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _function, _limits, _native, _tuples
from ._language import speaks
from ._words import GameText, Parameters, bound, game_of, is_rule, numbers, optional_bound

if TYPE_CHECKING:
    from typing_extensions import Unpack

WIN = -1
"""In a table: the player to move wins, but play can cycle so that the value is not finite."""
DRAW = -2
"""In a table: neither player can force an end."""
EXCLUDED = -3
"""In a table: the game has no such position."""


def default_time(game: GameText) -> float | None:
    """A built-in table always ends, but a rule may grow for ever."""
    return _limits.DEFAULT_TIME if is_rule(game) else None


def position(fields: Any) -> Any:
    """A position from its JSON, with each list as a tuple."""
    return tuple(map(position, fields)) if isinstance(fields, list) else fields


@speaks
def table(
    game: GameText | _function.Function,
    upto: int,
    *,
    set: Parameters = None,
    losing: bool = False,
    misere: bool = False,
    length: int | None = None,
    arity: int | None = None,
    **limits: Unpack[_limits.Limits],
) -> Any:
    """The values for 0 to ``upto`` inclusive, with an array's axis for each number of a position.

    For a rule on lists, bags, text or grids it is a dict from each position of at most ``length``
    members: a tuple, or a string. A function may take tuples: of ``arity`` numbers, which is found
    out if only one length suits it, or of any ``length`` up to that.

    With ``losing``, the table says instead whether each position loses. With ``misere``, it has
    misère values: the mex rule, with 1 for a position that has no move.
    """
    # NumPy is slow to import, and the command never needs it.
    import numpy as np

    upto, length = bound("upto", upto), optional_bound("length", length)
    listed: list[Any] | None = None
    if not callable(game):
        bounds = _limits.native(limits, default_time(game))
        axes, cells, labels = _native.table(
            game_of(game, set), (upto, length), losing, misere, bounds
        )
        entries = np.frombuffer(cells, dtype="?" if losing else "<i8")
        listed = None if labels is None else list(map(position, json.loads(labels)))
    else:
        if length is None:
            arity = _tuples.arity_of(game, optional_bound("arity", arity))
        else:
            listed = list(_tuples.by_length(upto, length))
        found = _function.values(game, listed or _tuples.box(upto, arity), misere, limits)
        axes, entries = 1 if arity is None else arity, np.array(found, dtype=np.int64)
        entries = np.equal(entries, 0) if losing else entries
    if listed is None:
        return entries.reshape((upto + 1,) * axes)
    return dict(zip(listed, entries.tolist(), strict=True))


@speaks
def summary(
    game: GameText,
    upto: int,
    *,
    set: Parameters = None,
    length: int | None = None,
    **limits: Unpack[_limits.Limits],
) -> dict[str, Any]:
    """The largest value, the histogram and the first losing positions, with no array."""
    bounds = _limits.native(limits, default_time(game))
    facts = _native.table_facts(
        game_of(game, set), (bound("upto", upto), optional_bound("length", length)), False, bounds
    )
    return dict(numbers(json.loads(facts)))


@speaks
def genus(
    game: GameText,
    upto: int,
    *,
    set: Parameters = None,
    length: int | None = None,
    **limits: Unpack[_limits.Limits],
) -> list[str | None]:
    """The genus of each position in misère play, in the order of a flattened table."""
    bounds = _limits.native(limits)
    facts = _native.table_facts(
        game_of(game, set), (bound("upto", upto), optional_bound("length", length)), True, bounds
    )
    return list(json.loads(facts))
