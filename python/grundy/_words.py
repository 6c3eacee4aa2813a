"""Python values as the words of a command line, and back."""

import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, SupportsIndex, TypeAlias

from . import _native
from ._errors import InputError
from ._language import say

GameText: TypeAlias = str | os.PathLike[str]
Parameters: TypeAlias = Mapping[str, Any] | None
# A longer range is handed over as a run of heaps.
LONG_RUN = 5_000_000


def decimal(number: SupportsIndex) -> str:
    whole = operator.index(number)
    size = abs(whole)
    return "-" * (whole < 0) + _native.to_decimal(
        size.to_bytes(size.bit_length() // 8 + 1, "little")
    )


def number(digits: str) -> int:
    return int.from_bytes(_native.from_decimal(digits) or b"", "little")


def numbers(value: Any) -> Any:
    """JSON, with each decimal string as an integer. A name such as "01" is none."""
    if isinstance(value, list):
        return [numbers(item) for item in value]
    if isinstance(value, dict):
        return {key: numbers(item) for key, item in value.items()}
    is_decimal = isinstance(value, str) and value.isascii() and value.isdigit()
    return number(value) if is_decimal and (value == "0" or value[0] != "0") else value


def brief(value: object) -> str:
    """A repr that cuts long integers short."""
    if isinstance(value, int) and value.bit_length() > 200:
        digits = decimal(value)
        return say("long_number", ends=f"{digits[:10]}...{digits[-10:]}", count=len(digits))
    if isinstance(value, tuple) and len(value) != 1:
        return f"({', '.join(map(brief, value))})"
    return f"({brief(value[0])},)" if isinstance(value, tuple) else repr(value)


def words(items: Iterable[Any]) -> Iterator[str]:
    for item in items:
        if isinstance(item, str | os.PathLike):
            yield os.fspath(item)
        elif isinstance(item, Iterable) and not isinstance(item, bytes):
            yield from words(item)
        elif isinstance(item, SupportsIndex):
            yield decimal(item)
        else:
            raise InputError(say("not_whole", text=repr(item)), say("no_floats"))


def is_rule(game: GameText) -> bool:
    return any(arrow in str(game) for arrow in ("->", "→")) or str(game).lower().endswith(".game")


def bracketed(item: Any) -> list[str]:
    """Its words, with brackets around each collection, which a rule on lists needs."""
    if isinstance(item, str | bytes | os.PathLike) or not isinstance(item, Iterable):
        return [*words([item])]
    inner = [word for member in item for word in bracketed(member)]
    return inner if "+" in inner else ["(", *inner, ")"]


def position_words(game: GameText, position: Iterable[Any]) -> list[str]:
    found, has_lists = [*words([game])], is_rule(game)
    for item in position:
        has_lists = is_rule(item) if found[-1:] == ["+"] else has_lists
        if isinstance(item, range) and item.step == 1 and item.stop - item.start > LONG_RUN:
            found.append(f"{decimal(item.start)}..{decimal(item.stop - 1)}")
        else:
            found += bracketed(item) if has_lists else words([item])
    return found


def setting(value: Any) -> str:
    """A number; a collection, which is a set whatever its type; or the command's own words."""
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return f"@{os.fspath(value)}"
    if isinstance(value, SupportsIndex) and not getattr(value, "ndim", 0):
        return decimal(value)
    if not isinstance(value, Iterable):
        return next(words([value]))
    members = (",".join(words([member])) for member in value)
    return "{" + ",".join(f"({text})" if "," in text else text for text in members) + "}"


def settings(parameters: Parameters) -> list[str]:
    return [f"{name}={setting(value)}" for name, value in (parameters or {}).items()]


def game_of(game: GameText, parameters: Parameters) -> tuple[str, list[str]]:
    return os.fspath(game), settings(parameters)


def bound(name: str, value: SupportsIndex) -> int:
    if isinstance(value, SupportsIndex) and 0 <= operator.index(value) < 2**64:
        return operator.index(value)
    raise InputError(say("bad_bound", name=name, given=brief(value)))


def optional_bound(name: str, value: SupportsIndex | None) -> int | None:
    return None if value is None else bound(name, value)


def content(source: str | bytes | os.PathLike[str]) -> bytes:
    """A text's own bytes, or those of the file at a path object."""
    if not isinstance(source, os.PathLike):
        return source.encode() if isinstance(source, str) else source
    try:
        with open(source, "rb") as file:
            return file.read()
    except OSError as error:
        raise InputError(say("path_not_opened", path=source, cause=error.strerror)) from error
