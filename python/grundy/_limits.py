"""The keyword arguments that bound a call."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple, TypedDict

from ._errors import InputError
from ._language import LANG, say
from ._words import optional_bound

DEFAULT_TIME = 30.0


class Progress(NamedTuple):
    """How far a call has come, in ``unit``, such as "values"."""

    unit: str
    done: int
    total: int | None


class Limits(TypedDict, total=False):
    """``time_limit`` is in seconds, or None for no limit; ``memory`` is in bytes.

    ``lang`` is the language of all that is written for people: "en" or "zh".
    """

    time_limit: float | None
    memory: int | None
    threads: int | None
    progress: Callable[[Progress], object] | None
    checkpoint: str | os.PathLike[str] | None
    lang: str | None


def native(limits: Limits, default_time: float | None = DEFAULT_TIME) -> dict[str, Any]:
    for name in limits.keys() - Limits.__annotations__.keys():
        raise TypeError(say("unexpected_keyword", name=repr(name)))
    time_limit, progress = limits.get("time_limit", default_time), limits.get("progress")
    if time_limit is not None and not time_limit >= 0:
        raise InputError(say("time_limit_in_seconds", given=repr(time_limit)))
    threads = optional_bound("threads", limits.get("threads"))
    return {
        "time_limit": time_limit,
        "is_strict": "time_limit" in limits,
        "memory": optional_bound("memory", limits.get("memory")),
        "threads": threads and min(threads, 1024),
        "progress": progress and (lambda *report: progress(Progress(*report))),
        "lang": limits.get("lang") or LANG.get(),
        "checkpoint": limits.get("checkpoint"),
    }
