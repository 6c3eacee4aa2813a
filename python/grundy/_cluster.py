"""A sweep's tasks on Dask, which does them again if a worker dies."""

from __future__ import annotations

import json
import logging
import queue
import signal
import threading
from collections.abc import Generator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import TYPE_CHECKING

from . import _native
from ._errors import ClusterError, InputError
from ._language import say

if TYPE_CHECKING:
    from distributed import Client, Future

# A scheduler slows down if it holds a very large family at once.
MOST_SUBMITTED = 4096
CONNECT_SECONDS = 10
LOOK_SECONDS = 0.2
LOOPBACK = "127.0.0.1"


def work(task: str) -> str:
    return _native.sweep_task(task)


def given_up(task: str) -> str:
    """The result of a game that no worker survives."""
    asked = json.loads(task)
    fault = "it killed each worker that tried it; a lower memory limit may help"
    result = {**asked["member"], "asked": asked["terms"]["asked"], "error": fault}
    return json.dumps(result, separators=(",", ":"), ensure_ascii=False)


@contextmanager
def deaf_to_ctrl_c() -> Generator[None]:
    """Workers that start meanwhile stay so, and leave it to this process to shut them down."""
    is_main = threading.current_thread() is threading.main_thread()
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN) if is_main else None
    try:
        yield
    finally:
        if handler is not None:
            signal.signal(signal.SIGINT, handler)


def connect(where: str | Client | None, workers: int | None, stack: ExitStack) -> Client:
    """A client. What is started for it ends with ``stack``."""
    from dask.system import CPU_COUNT
    from distributed import Client, LocalCluster

    if isinstance(where, Client):
        return where
    if where is None:
        try:
            # Each game keeps to its own memory limit, so Dask's would only kill it sooner.
            with deaf_to_ctrl_c():
                local = LocalCluster(
                    n_workers=workers or CPU_COUNT,
                    threads_per_worker=1,
                    memory_limit=None,
                    # Dask serves HTTP even with no dashboard, and by default to every network.
                    host=LOOPBACK,
                    dashboard_address=f"{LOOPBACK}:0",
                    worker_dashboard_address=f"{LOOPBACK}:0",
                    scheduler_kwargs={"dashboard": False},
                    silence_logs=logging.ERROR,
                )
        except RuntimeError as error:
            hint = say("sweep_under_main")
            raise InputError(say("cluster_did_not_start"), hint) from error
        where = stack.enter_context(local).scheduler_address
    try:
        client = Client(where, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(say("scheduler_not_reached", where=where, error=error)) from error
    stack.enter_context(client)
    return client


def results(tasks: list[str], where: str | Client | None, workers: int | None) -> Generator[str]:
    """Each task's result as it comes, from the scheduler ``where``, or else from local workers."""
    try:
        import distributed  # noqa: F401
    except ImportError as error:
        raise InputError(say("no_dask"), 'pip install "grundy[cluster]"') from error
    if not tasks:
        return
    with ExitStack() as stack:
        client = connect(where, workers, stack)
        try:
            yield from gathered(client, tasks)
        except (CancelledError, OSError, RuntimeError) as error:
            raise ClusterError(say("scheduler_lost"), say("sweep_goes_on")) from error


def gathered(client: Client, tasks: list[str]) -> Generator[str]:
    from distributed import KilledWorker
    from distributed import TimeoutError as NotYet

    done: queue.SimpleQueue[Future[str]] = queue.SimpleQueue()
    pending: dict[Future[str], str] = {}
    waiting = iter(tasks)

    def submit(count: int) -> None:
        batch = [*islice(waiting, count)]
        for future, task in zip(client.map(work, batch, pure=False), batch, strict=True):
            pending[future] = task
            future.add_done_callback(done.put)

    submit(MOST_SUBMITTED)
    try:
        while pending:
            # Dask need not end the futures of a scheduler that is gone.
            if client.status != "running":
                raise ConnectionError(say("client_status", status=client.status))
            try:
                future = done.get(timeout=LOOK_SECONDS)
                line = future.result(timeout=CONNECT_SECONDS)
            except queue.Empty:
                continue
            except NotYet:
                # The worker that held the result has died, and another is working it out again.
                done.put(future)
                continue
            except KilledWorker:
                line = given_up(pending[future])
            del pending[future]
            future.release()
            yield line
            submit(1)
    finally:
        # The scheduler drops a task once nobody holds its future.
        for future in pending:
            future.release()


def results_for_the_command(
    tasks: list[str], where: str | None, workers: int | None
) -> Generator[str]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return results(tasks, where, workers)
