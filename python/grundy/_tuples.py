"""Which positions the table of a function has."""

import itertools
from collections.abc import Hashable, Iterator

from ._errors import InputError
from ._function import Function
from ._language import say

MOST_PROBED = 6


def arity_of(options: Function, arity: int | None) -> int | None:
    """How many numbers make a position: None for a bare number, or else a tuple's length.

    Where it is not given, the function shows it by the positions that it takes.
    """
    if arity is not None:
        return arity
    try:
        next(iter(options(0)), None)
    except (TypeError, AttributeError) as refusal:
        lengths = [length for length in range(1, MOST_PROBED + 1) if takes(options, length)]
        if not lengths:
            raise
        if len(lengths) > 1:
            raise InputError(say("function_lengths"), say("give_arity_or_length")) from refusal
        return lengths[0]
    return None


def takes(options: Function, length: int) -> bool:
    try:
        list(itertools.islice(options((1,) * length), 100))
    except (TypeError, ValueError, IndexError):
        return False
    return True


def box(upto: int, arity: int | None) -> Iterator[Hashable]:
    """In the order of a flattened array."""
    sizes = range(upto + 1)
    return iter(sizes) if arity is None else itertools.product(sizes, repeat=arity)


def by_length(upto: int, length: int) -> Iterator[Hashable]:
    return itertools.chain.from_iterable(box(upto, count) for count in range(length + 1))
