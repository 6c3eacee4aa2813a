import json
import os
import signal
import subprocess
import sys

import dask
import distributed
import grundy
import psutil
import pytest
from distributed import Client, LocalCluster

FAMILY = {"family": "octal:2", "upto": 20_000, "time_limit": None}
# On Windows every signal but Ctrl-C kills at once.
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)
ON_LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
}


def by_game(results):
    return sorted(results, key=lambda result: result["game"])


@pytest.fixture(scope="module")
def alone():
    return by_game(grundy.sweep(**FAMILY))


def test_a_sweep_resumes(tmp_path, alone):
    out = tmp_path / "out.jsonl"
    grundy.sweep(**FAMILY, out=out)
    out.write_bytes(out.read_bytes()[:5000])
    assert by_game(grundy.sweep(**FAMILY, out=out)) == alone
    assert len(out.read_text().splitlines()) == 64


def test_a_rule_over_a_range():
    results = grundy.sweep("n -> n - t for t in 1..m", set={"m": range(1, 5)})
    assert {(result["parameters"]["m"], result["period"]) for result in results} == {
        (m, m + 1) for m in range(1, 5)
    }


def test_a_killed_worker_changes_nothing(alone):
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, **ON_LOOPBACK)
    with cluster, Client(cluster) as client:
        victims = [*client.run(os.getpid).values()][:1]

        def kill_once(progress):
            while victims:
                os.kill(victims.pop(), KILL)

        results = grundy.sweep(**FAMILY, cluster=cluster.scheduler_address, progress=kill_once)
    assert not victims and by_game(results) == alone


def test_a_result_that_is_slow_to_come_back_is_waited_for(alone, monkeypatch):
    result, delays = distributed.Future.result, [distributed.TimeoutError()] * 2

    def late(future, timeout):
        if delays:
            raise delays.pop()
        return result(future, timeout)

    monkeypatch.setattr(distributed.Future, "result", late)
    with LocalCluster(n_workers=1, threads_per_worker=1, **ON_LOOPBACK) as cluster:
        results = grundy.sweep(**FAMILY, cluster=cluster.scheduler_address)
    assert not delays and by_game(results) == alone


def test_the_command_prints_the_same_on_a_cluster():
    def lines(*flags):
        command = [sys.executable, "-m", "grundy", "sweep", "subtraction-sets:2,6", *flags]
        return sorted(subprocess.run(command, capture_output=True, check=True).stdout.splitlines())

    local = lines()
    assert lines("--cluster", "--threads", "2") == local
    assert json.loads(local[0])["period"] == "3"


def test_a_game_that_kills_every_worker_is_one_error(monkeypatch):
    def work(task):
        if "subtract:1,3" in task:
            os.kill(os.getpid(), KILL)
        return grundy._native.sweep_task(task)

    monkeypatch.setattr(grundy._cluster, "work", work)
    with dask.config.set({"distributed.scheduler.allowed-failures": 0}):
        # With one task at a time, no other game dies beside it.
        monkeypatch.setattr(grundy._cluster, "MOST_SUBMITTED", 1)
        results = by_game(grundy.sweep("subtraction-sets:2,3", cluster=True, threads=1))
    assert ["error" in result for result in results] == [False, True, False]


def test_a_local_cluster_listens_on_loopback_alone():
    addresses = set()

    def look(progress):
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [socket for process in processes for socket in process.net_connections()]
        addresses.update(socket.laddr for socket in sockets if socket.status == "LISTEN")

    grundy.sweep("subtraction-sets:2,3", cluster=True, threads=1, progress=look)
    assert len(addresses) >= 3 and {address.ip for address in addresses} == {"127.0.0.1"}


@pytest.mark.parametrize("ending", [KILL, signal.SIGTERM])
def test_a_lost_scheduler_is_an_error_and_keeps_the_results(tmp_path, ending):
    file, out = tmp_path / "scheduler.json", tmp_path / "out.jsonl"
    flags = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    dask = [sys.executable, "-m", "dask"]
    shared = [*flags, "--scheduler-file", file]
    scheduler = subprocess.Popen([*dask, "scheduler", "--port", "0", *shared])
    worker = subprocess.Popen([*dask, "worker", "--no-nanny", "--nthreads", "1", *shared])
    try:
        with Client(scheduler_file=file, timeout=60) as client:
            address = client.scheduler.address
        with pytest.raises(grundy.ClusterError, match="scheduler"):
            lose = lambda _: scheduler.send_signal(ending)  # noqa: E731
            grundy.sweep("octal:3", cluster=address, out=out, progress=lose)
    finally:
        for process in [scheduler, worker]:
            process.kill()
            process.wait()
    assert json.loads(out.read_text().splitlines()[0])["game"].startswith("0.")
