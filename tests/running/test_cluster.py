"""A Dask cluster that is not as it should be. Each test starts its own, on loopback."""

import json
import os
import signal
import subprocess
from contextlib import suppress

import pytest
from distributed import Client
from workspace import TINY_BATCHES, another_stemmer, english, wait_until

ON_LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"


@pytest.fixture
def dask(here):
    """Starts `dask ARGUMENTS`, with a folder on its PYTHONPATH."""
    started = []

    def start(arguments, path=""):
        command = f"dask {arguments} {ON_LOOPBACK} --scheduler-file cluster.json".split()
        environment = os.environ | {"PYTHONPATH": str(path)}
        started.append(subprocess.Popen(command, cwd=here.path, env=environment, stderr=subprocess.DEVNULL))
        return started[-1]

    here.write_jsonl("in.jsonl", english(3000))
    yield start
    for process in started:
        process.kill()
        process.wait()


def address(here):
    def written():
        with suppress(OSError, ValueError):
            return json.loads((here / "cluster.json").read_bytes())["address"]

    return wait_until(written)


def without_bow(here):
    here.write("bare/bowcli/__init__.py", "raise ModuleNotFoundError(\"No module named 'bowcli'\")")
    return here / "bare"


def test_a_worker_with_another_stemmer(here, dask):
    dask("scheduler --port 0")
    dask("worker --no-nanny", another_stemmer(here))
    run = f"bow vectorize in.jsonl --scheduler {address(here)} -o out"
    here.fails(f"{run} --set tokenizer.stem=english", "worker has PyStemmer 0.1")
    here.run(run)


@pytest.mark.parametrize("lacking", ["scheduler", "worker"])
def test_a_machine_that_lacks_bow(here, dask, lacking):
    for arguments in ("scheduler --port 0", "worker --no-nanny"):
        dask(arguments, without_bow(here) if lacking in arguments else "")
    here.fails(f"bow vectorize in.jsonl --scheduler {address(here)} -o out", "Install the same bow")


@pytest.mark.parametrize(
    ("victim", "number", "phrase"),
    [
        ("worker", signal.SIGKILL, b"no worker is left"),
        ("scheduler", signal.SIGKILL, b"stopped answering"),
        ("scheduler", signal.SIGSTOP, b"stopped answering"),
    ],
)
def test_a_cluster_that_goes_away_mid_run(here, dask, victim, number, phrase):
    processes = {"scheduler": dask("scheduler --port 0"), "worker": dask("worker --no-nanny")}
    data = (here / "in.jsonl").read_bytes()
    run = here.start(f"{TINY_BATCHES} bow vectorize - --format jsonl --scheduler {address(here)} -o out")
    run.stdin.write(data[:200_000])
    run.stdin.flush()
    with Client(address(here)) as client:
        wait_until(lambda: client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 10)
    processes[victim].send_signal(number)
    _, stderr = run.communicate(data[200_000:], timeout=120)
    assert run.returncode == 1 and phrase in stderr and stderr.count(b"\n") == 1, stderr
    assert not (here / "out").exists()


def test_a_scheduler_that_is_dead(here, dask):
    scheduler, was = dask("scheduler --port 0"), address(here)
    scheduler.kill()
    scheduler.wait()
    assert here.fails(f"bow vectorize in.jsonl --scheduler {was} -o out", "running there").count("\n") == 1
