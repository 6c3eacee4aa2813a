"""The package's exceptions."""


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

    def __str__(self) -> str:
        lines = [self.message, self.excerpt, self.hint and f"hint: {self.hint}"]
        return "\n".join(filter(None, lines))


class InputError(GrundyError, ValueError):
    """A game, a position or a file is wrong."""

    __module__ = "grundy"


class BudgetError(GrundyError):
    """The time or the memory ran out, or no method reaches the answer."""

    __module__ = "grundy"
