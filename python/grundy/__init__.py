"""Solves impartial games exactly: who wins, by which moves, and why.

A game is a name (``"nim"``, ``"bash:3"``), a code (``"0.77"``), a rule (``"n -> n - 1"``), the
path of a ``.game`` file, or a Python function from a position to its options.

>>> import grundy
>>> grundy.solve("nim", 3, 4, 5).winning_moves[0].to
(1, 4, 5)
"""

from ._count import Count, count
from ._errors import BudgetError, ClusterError, GrundyError, GrundyWarning, InputError
from ._function import Sum
from ._judge import (
    Failure,
    Problem,
    ProblemFile,
    formats,
    generate,
    judge,
    problems,
    program,
    stress,
)
from ._law import Check, Law, Verification, check, law, law_from, verify
from ._limits import Progress
from ._native import VERSION as __version__
from ._play import best_move, legal_moves
from ._plot import Plot, plot
from ._quotient import Quotient, quotient
from ._solve import BuiltIn, Start, all_starts, games, solve
from ._sweep import sweep
from ._table import DRAW, EXCLUDED, WIN, genus, summary, table
from ._verdict import Move, Verdict

__all__ = [
    "DRAW",
    "EXCLUDED",
    "WIN",
    "BudgetError",
    "BuiltIn",
    "Check",
    "ClusterError",
    "Count",
    "Failure",
    "GrundyError",
    "GrundyWarning",
    "InputError",
    "Law",
    "Move",
    "Plot",
    "Problem",
    "ProblemFile",
    "Progress",
    "Quotient",
    "Start",
    "Sum",
    "Verdict",
    "Verification",
    "__version__",
    "all_starts",
    "best_move",
    "check",
    "count",
    "formats",
    "games",
    "generate",
    "genus",
    "judge",
    "law",
    "law_from",
    "legal_moves",
    "plot",
    "problems",
    "program",
    "quotient",
    "solve",
    "stress",
    "summary",
    "sweep",
    "table",
    "verify",
]
