"""Laws: finding, calling, checking and verifying them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _function, _limits, _native, _tuples
from ._errors import InputError
from ._language import LANG, say, speaks
from ._quotient import Quotient
from ._solve import move
from ._table import DRAW, EXCLUDED, WIN
from ._verdict import Move
from ._words import GameText, Parameters, content, game_of, number, numbers, optional_bound, words

if TYPE_CHECKING:
    from typing_extensions import Unpack

Argument = int | str | Iterable[int]


class Law:
    """A law and how sure it is. Call it with a position, and then any free parameters.

    A list or a bag is one argument, and text is a string.
    It gives the value, or if ``of`` is "losing", whether the position loses.
    A law of misère play that has a ``quotient`` takes any number of heaps.
    """

    __module__ = "grundy"

    def __init__(self, found: _native.Law) -> None:
        self._lang = LANG.get()
        self._native, fields = found, numbers(json.loads(found.json()))
        self.certainty: Literal["proved", "conjectured", "unknown"] = fields["certainty"]
        self.kind: str = fields["kind"]
        self.of: Literal["values", "losing"] = fields["of"]
        self.misere: bool = fields.get("misere", False)
        self.statement: str = fields["statement"]
        self.basis: str = fields["basis"]
        self.reading: str | None = fields.get("reading")
        self.arguments: list[str] = found.arguments()
        self.free_parameters: list[str] = found.free_parameters()
        self.automaton: str | None = fields.get("automaton")
        self.preperiod: int | None = fields.get("preperiod")
        self.period: int | None = fields.get("period")
        self.saltus: int | None = fields.get("saltus")
        self.checked_upto: int | None = fields.get("checked_upto")
        self.summary: dict[str, Any] | None = fields.get("summary")
        self.sums: str | None = fields.get("sums")
        quotient = found.quotient()
        self.quotient: Quotient | None = Quotient(quotient) if quotient else None

    def __call__(self, /, *position: Argument, **named: Argument) -> int:
        rest = self.arguments[len(position) :]
        if self.arguments and sorted(named) != sorted(rest):
            raise InputError(say("law_arguments", self._lang, names=", ".join(self.arguments)))
        arguments = [*position, *(named[name] for name in rest)]
        given = [
            [str(ord(letter)) for letter in one]
            if isinstance(one, str) and self._native.takes_list(at)
            else [*words([one])]
            for at, one in enumerate(arguments)
        ]
        result = number(self._native.evaluate(given, _limits.native({"lang": self._lang})))
        return bool(result) if self.of == "losing" else result

    def emit(self, language: Literal["cpp", "python", "rust", "dot", "walnut"]) -> str:
        """The law as a function with no dependency, or its automaton as a graph or for Walnut."""
        return self._native.emit(language)

    def certificate(self) -> str:
        """The JSON that ``verify`` checks. The law must be proved."""
        return self._native.certificate()

    def __repr__(self) -> str:
        return f"<Law, {self.certainty}: {self.statement}>"

    def __str__(self) -> str:
        label = say(f"page_{self.certainty}", self._lang)
        standing = say("labelled", self._lang, label=label, words=self.basis)
        ending = say("code_is_misere", self._lang) if self.misere else None
        return "\n".join(
            filter(None, [self.statement, standing, ending, self.automaton, self.sums])
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


@speaks
def law(
    game: GameText | _function.Function,
    *,
    set: Parameters = None,
    losing: bool = False,
    misere: bool = False,
    start: str | None = None,
    upto: int | None = None,
    length: int | None = None,
    arity: int | None = None,
    **limits: Unpack[_limits.Limits],
) -> Law:
    """The law of the values, or with ``losing`` of the losing positions.

    A parameter that is not set stays free. ``start``, such as "(n, n - 1)", looks only at such
    positions. The law of a function is at most conjectured. It takes integers from 0, or tuples of
    them, as for ``table``.
    """
    upto, length = optional_bound("upto", upto), optional_bound("length", length)
    if not callable(game):
        bounds = _limits.native(limits, _limits.DEFAULT_TIME if upto is None else None)
        return Law(_native.law(game_of(game, set), (losing, misere, start, upto, length), bounds))
    if start is not None:
        raise InputError(say("function_has_no_start"))
    if length is not None:
        return law_of_lists(game, 4 if upto is None else upto, length, losing, misere, limits)
    arity = _tuples.arity_of(game, optional_bound("arity", arity))
    # Each round has twice the side, up to some 16,000 positions.
    last = max(14 // (arity or 1), 2)
    sides = [2**bits - 1 for bits in range(min(6, last - 1), last + 1)] if upto is None else [upto]
    boxes = ((side, _tuples.box(side, arity)) for side in sides)
    side, values = _function.values_for_a_law(game, boxes, misere, limits)
    if arity is None:
        return law_of_table(values, (losing or misere, misere, "list", None), limits)
    rows = zip(_tuples.box(side, arity), values, strict=True)
    return law_of_table(rows, (losing or misere, misere, "rows", None), limits)


def law_of_lists(
    game: _function.Function,
    upto: int,
    length: int,
    losing: bool,
    misere: bool,
    limits: _limits.Limits,
) -> Law:
    positions = list(_tuples.by_length(upto, length))
    values = _function.values(game, positions, misere, limits)
    rows = (f"{position} {value}" for position, value in zip(positions, values, strict=True))
    return law_of_table("\n".join(rows), (losing or misere, misere, None, None), limits)


@speaks
def law_from(
    table: Iterable[Any] | os.PathLike[str],
    *,
    losing: bool = False,
    layout: str | None = None,
    column: str | None = None,
    **limits: Unpack[_limits.Limits],
) -> Law:
    """A guess from values from heap 0, rows of a position and its value, or a table's text or file.

    The law's ``reading`` says what the numbers were taken for. ``layout`` and ``column`` say
    otherwise. In the values, ``WIN``, ``DRAW`` and ``EXCLUDED`` mean what they do in a table.
    """
    return law_of_table(table, (losing, False, layout, column), limits)


def law_of_table(
    table: Iterable[Any] | os.PathLike[str],
    terms: tuple[bool, bool, str | None, str | None],
    limits: _limits.Limits,
) -> Law:
    """The terms are: losing, misère, the layout and the column."""
    if not isinstance(table, str | bytes | os.PathLike):
        codes = {str(WIN): "win", str(DRAW): "draw", str(EXCLUDED): "-"}
        table = "\n".join(" ".join(codes.get(x, x) for x in words([row])) for row in table)
    return Law(_native.law_from(content(table), terms, _limits.native(limits)))


@dataclass(frozen=True)
class Check:
    """Whether a formula held on ``range``; if not, where it first fails, why, and by which move.

    One that held is "proved" for all positions, with a ``certificate`` for :func:`verify`, or else
    "conjectured". Its ``basis`` is what the proof rests on, or why there is none.
    """

    holds: bool
    range: str
    counterexample: dict[str, int] | None = None
    explanation: str | None = None
    move: Move | None = None
    position: str | None = None
    certainty: str = "unknown"
    basis: str = ""
    certificate: str | None = None

    def __bool__(self) -> bool:
        return self.holds


@speaks
def check(
    game: GameText,
    *,
    losing: str | None = None,
    value: str | None = None,
    set: Parameters = None,
    misere: bool = False,
    upto: int | None = None,
    length: int | None = None,
    **limits: Unpack[_limits.Limits],
) -> Check:
    """Test a formula for the losing positions or for the value, and try to prove it."""
    if (losing is None) == (value is None):
        raise InputError(say("one_formula"))
    upto, length = optional_bound("upto", upto), optional_bound("length", length)
    terms = (value is None, misere, None, upto, length)
    found = _native.check(game_of(game, set), losing or value or "", terms, _limits.native(limits))
    report = json.loads(found)
    if not (wrong := report["counterexample"]):
        return Check(
            True,
            report["range"],
            certainty=report["certainty"],
            basis=report["basis"],
            certificate=report["certificate"] and json.dumps(report["certificate"]),
        )
    shown = wrong["move"] and move(wrong["move"])
    return Check(
        False,
        report["range"],
        numbers(wrong["variables"]),
        wrong["explanation"],
        shown,
        wrong["position"],
    )


@dataclass(frozen=True)
class Verification:
    """Whether a certificate's claim holds, and what it rests on or where it fails."""

    holds: bool
    game: str
    claim: str
    reason: str

    def __bool__(self) -> bool:
        return self.holds


@speaks
def verify(
    certificate: str | bytes | os.PathLike[str], **limits: Unpack[_limits.Limits]
) -> Verification:
    """Check a certificate again: its JSON, or a path object."""
    return Verification(
        **json.loads(_native.verify(content(certificate), _limits.native(limits, 300)))
    )
