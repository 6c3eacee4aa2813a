"""Games that are Python functions."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from . import _limits, _native
from ._errors import BudgetError
from ._language import LANG, say
from ._verdict import Move, Verdict
from ._words import brief

Function: TypeAlias = Callable[[Any], Iterable[Any]]

REPORT_EVERY = 0.05


class Sum:
    """An option that leaves several independent parts. A list of parts means the same."""

    __module__ = "grundy"

    def __init__(self, *parts: Hashable) -> None:
        self.parts = parts

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and Counter(self.parts) == Counter(other.parts)

    def __hash__(self) -> int:
        return hash(frozenset(self.parts))

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(brief, self.parts))})"


def parts(option: Any) -> tuple[Hashable, ...]:
    return tuple(option) if isinstance(option, Sum | list) else (option,)


def replacements(options: Function, whole: Sequence[Hashable]) -> Iterator[tuple[Hashable, ...]]:
    for at, part in enumerate(whole):
        for option in options(part):
            yield (*whole[:at], *parts(option), *whole[at + 1 :])


class Solver:
    """Numbers the positions of a function, so that the native solver can search them."""

    def __init__(self, options: Function, misere: bool, limits: _limits.Limits) -> None:
        self.misere, self.limits = misere, _limits.native(limits)
        self.options, self.listed = options, 0
        self.numbers: dict[Hashable, int] = {}
        self.positions: list[Hashable] = []
        self.began = self.looked = time.monotonic()
        self.search = _native.Search(self.numbered_options, self.limits)

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, *_: object) -> None:
        # The search refers back to this object, in a way that the collector cannot see.
        del self.search

    def number(self, position: Hashable) -> int:
        number = self.numbers.setdefault(position, len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def numbered_options(self, number: int) -> Iterator[int | list[int]]:
        for option in self.options(self.positions[number]):
            self.look()
            self.listed += 1
            is_sum = isinstance(option, Sum | list)
            yield [self.number(part) for part in option] if is_sum else self.number(option)

    def look(self) -> None:
        """The function may be slow, so the native solver's looks at the clock are too rare."""
        now, limit = time.monotonic(), self.limits["time_limit"]
        if now - self.looked < REPORT_EVERY:
            return
        self.looked = now
        if self.limits["progress"]:
            self.limits["progress"]("positions", len(self.positions), None)
        if limit is not None and now - self.began > limit:
            done = len(self.positions)
            raise BudgetError(
                say(
                    "time_ran_out_after", limit=f"{limit:g}s", done=done, unit=say("unit_positions")
                )
            )

    def value(self, whole: Sequence[Hashable]) -> int:
        """The value of a sum; in misère play, its misère value."""
        return self.search.value([self.number(part) for part in whole], self.misere)


def solve(
    options: Function,
    position: Sequence[Any],
    misere: bool,
    most: int | None,
    limits: _limits.Limits,
) -> Verdict:
    whole = [part for item in position for part in parts(item)]
    with Solver(options, misere, limits) as solver:
        value = solver.value(whole)
        lefts = dict.fromkeys(replacements(options, whole) if value else [])
        winning = [
            left[0] if len(left) == 1 else Sum(*left) for left in lefts if not solver.value(left)
        ]
    if winning:
        reason = say("function_wins")
    else:
        reason = say("function_is_over") if value else say("function_loses")
    return Verdict(
        winner="first" if value else "second",
        value=None if misere else value,
        certainty="proved",
        method=say("function_method"),
        winning_move_count=len(winning),
        winning_moves=[Move(to, say("move_to_option", to=brief(to))) for to in winning[:most]],
        reason=reason,
        lang=LANG.get(),
    )


def values(
    options: Function, positions: Iterable[Hashable], misere: bool, limits: _limits.Limits
) -> list[int]:
    with Solver(options, misere, limits) as solver:
        return [solver.value([position]) for position in positions]


def values_for_a_law(
    options: Function,
    boxes: Iterable[tuple[int, Iterable[Hashable]]],
    misere: bool,
    limits: _limits.Limits,
) -> tuple[int, list[int]]:
    """The bound and the values of the first box that lists a million options, or of the last."""
    found: tuple[int, list[int]] = (0, [])
    with Solver(options, misere, limits) as solver:
        for upto, positions in boxes:
            before = solver.listed
            found = upto, [solver.value([position]) for position in positions]
            if solver.listed - before > 10**6:
                break
    return found
