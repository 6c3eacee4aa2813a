"""The package's exceptions and warnings."""

import inspect
import warnings

from ._language import say


class GrundyError(Exception):
    """A question was not answered. ``place`` is a line and a column in the input."""

    __module__ = "grundy"

    def __init__(
        self,
        message: str,
        hint: str | None = None,
        excerpt: str | None = None,
        place: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(message)
        self.message, self.hint, self.excerpt, self.place = message, hint, excerpt, place
        self._label = say("label_hint")

    def __str__(self) -> str:
        lines = [self.message, self.excerpt, self.hint and self._label + self.hint]
        return "\n".join(filter(None, lines))


class InputError(GrundyError, ValueError):
    """A game, a position or a file is wrong."""

    __module__ = "grundy"


class BudgetError(GrundyError):
    """The time or the memory ran out, or no method reaches the answer."""

    __module__ = "grundy"


class ClusterError(GrundyError):
    """The scheduler of a sweep was lost. The results so far are in the sweep's file."""

    __module__ = "grundy"


class GrundyWarning(UserWarning):
    """The input is legal, but may not be what was meant. The answer is to the input as it is."""

    __module__ = "grundy"


def warn(message: str) -> None:
    """Warn, at the line that called the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, GrundyWarning, stacklevel=level)
