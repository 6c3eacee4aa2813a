"""Tables as pictures."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from . import _limits, _native
from ._errors import InputError
from ._language import LANG, say, speaks
from ._table import default_time
from ._words import GameText, Parameters, bound, game_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Plot:
    """A picture, which a notebook shows. The words of the PNG are always English."""

    svg: str = field(repr=False)
    png: bytes = field(repr=False)
    _lang: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to a file whose name ends in .png or .svg."""
        content = {".png": self.png, ".svg": self.svg.encode()}.get(Path(path).suffix.lower())
        if content is None:
            raise InputError(say("plot_name", self._lang, path=path))
        Path(path).write_bytes(content)

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_png_(self) -> bytes:
        return self.png


@speaks
def plot(
    game: GameText,
    upto: int,
    *,
    set: Parameters = None,
    losing: bool = False,
    misere: bool = False,
    **limits: Unpack[_limits.Limits],
) -> Plot:
    """The picture of ``table``, for a game whose positions have one or two numbers.

    One number gives its values as points, and two give a heat map. With ``losing``, it shows the
    losing positions.
    """
    bounds = _limits.native(limits, default_time(game))
    svg, png = _native.plot(game_of(game, set), bound("upto", upto), losing, misere, bounds)
    return Plot(svg, png, LANG.get())
