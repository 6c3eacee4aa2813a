"""A sweep's tasks on Dask, which does them again if a worker dies."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from typing import TYPE_CHECKING

from . import _native
from ._errors import InputError

if TYPE_CHECKING:
    from distributed import Client

# A scheduler slows down if it holds a very large family at once.
MOST_SUBMITTED = 4096
CONNECT_SECONDS = 10


def work(task: str) -> str:
    return _native.sweep_task(task)


def results(tasks: list[str], where: str | Client | None, workers: int | None) -> Iterator[str]:
    """Each task's result as it comes, from the scheduler ``where``, or else from local workers."""
    try:
        from distributed import Client, LocalCluster, as_completed
    except ImportError as error:
        raise InputError("Dask is not installed", 'pip install "grundy[cluster]"') from error
    if not tasks:
        return
    with ExitStack() as stack:
        if where is None:
            local = LocalCluster(
                n_workers=workers or os.cpu_count(),
                threads_per_worker=1,
                dashboard_address=None,
                silence_logs=logging.ERROR,
            )
            where = stack.enter_context(local).scheduler_address
        try:
            client = (
                where
                if isinstance(where, Client)
                else Client(where, timeout=CONNECT_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach the scheduler at {where}: {error}") from error
        if client is not where:
            stack.enter_context(client)
        waiting = iter(tasks)
        running = as_completed(
            client.map(work, [*islice(waiting, MOST_SUBMITTED)], pure=False), loop=client.loop
        )
        for future in running:
            yield future.result()
            future.release()
            running.update([client.submit(work, task, pure=False) for task in islice(waiting, 1)])
