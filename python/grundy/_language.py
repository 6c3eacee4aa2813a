"""The language of a call, and the library's messages in it."""

import functools
from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from . import _native

P = ParamSpec("P")
R = TypeVar("R")

LANG = ContextVar("lang", default="en")


def speaks(function: Callable[P, R]) -> Callable[P, R]:
    """Makes the call's ``lang=`` the language of all that it says."""

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        token = LANG.set(_native.language(str(kwargs.get("lang") or LANG.get())))
        try:
            return function(*args, **kwargs)
        finally:
            LANG.reset(token)

    return call


def say(message: str, /, lang: str | None = None, **arguments: object) -> str:
    texts = {name: str(value) for name, value in arguments.items()}
    return _native.say(message, lang or LANG.get(), texts)
