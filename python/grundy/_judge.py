"""Contest formats."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from . import _limits, _native
from ._language import speaks
from ._words import bound, content

if TYPE_CHECKING:
    from typing_extensions import Unpack


def formats() -> list[str]:
    """The contest formats, such as "hdu-1527"."""
    return list(json.loads(_native.games("en"))["formats"])


@speaks
def judge(
    format: str, input: str | bytes | os.PathLike[str], **limits: Unpack[_limits.Limits]
) -> str:
    """What an accepted program prints for the input: its text, or a path object."""
    return _native.judge(format, content(input), _limits.native(limits, None))


@speaks
def generate(format: str, seed: int = 0, **limits: Unpack[_limits.Limits]) -> str:
    """Hard input for a contest problem."""
    return _native.generate(format, bound("seed", seed), _limits.native(limits, None))


class Failure(NamedTuple):
    """An input on which a program is wrong."""

    input: str
    expected: str
    output: str


@speaks
def stress(
    format: str, program: Callable[[str], str], seed: int = 0, *, lang: str | None = None
) -> Failure | None:
    """The smallest input that is found on which a function from input to output is wrong."""
    failure = _native.stress(format, program, bound("seed", seed), _limits.native({}, None))
    return failure and Failure(*failure)
