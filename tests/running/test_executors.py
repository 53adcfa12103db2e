"""Workers: how many there are, and that none hangs or stays behind."""

import os
import signal
import sys
import weakref
from contextlib import suppress

import numpy as np
import psutil
import pytest
from workspace import TINY_BATCHES, is_gone, wait_until

from bowcli.running.spool import Spool

# What a container on a machine of 64 cores looks like from inside.
IN_A_CONTAINER = """
import builtins, io, os, sys
real_open, real_exists, quota = builtins.open, os.path.exists, "/sys/fs/cgroup/cpu.max"
builtins.open = lambda path, *a, **k: io.StringIO(sys.quota) if path == quota else real_open(path, *a, **k)
os.path.exists = lambda path: path == quota or real_exists(path)
os.cpu_count, os.sched_getaffinity = lambda: 64, lambda _: set(range(64))
from bowcli.running.options import workers
for sys.quota in ("100000 100000", "250000 100000", "max 100000"):
    print(workers(None))
"""


def test_the_default_jobs_follow_a_containers_quota(here):
    here.write("quota.py", IN_A_CONTAINER)
    assert here.lines(f"{sys.executable} quota.py") == [1, 3, 64]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize(("pattern", "lines"), [("(?:a+)+b", 1), ("(?:a+)+b", 500), ("(?:a+)+ b", 500)])
def test_a_backtracking_pattern_can_be_stopped(here, number, pattern, lines):
    here.write("in.txt", ("a" * 60 + "\n") * lines)
    flags = f"--unit line -j 2 --set 'tokenizer.pattern={pattern}'"
    run = here.start(f"{TINY_BATCHES} bow vectorize in.txt {flags} -o out")

    def family():
        return [process := psutil.Process(run.pid), *process.children(True)]

    wait_until(lambda: any(each.cpu_times().user > 1.5 for each in family()))
    everyone = family()
    try:
        (os.killpg if number == signal.SIGINT else os.kill)(run.pid, number)
        assert run.wait(30) == (-number if number == signal.SIGKILL else 128 + number)
        wait_until(lambda: all(map(is_gone, everyone)), 30)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)
        run.communicate()


FORKING = """
import multiprocessing, os, sys
import bowcli
texts = ["친구가 학교에 갔다"] * 300
def total(_):
    return int(bowcli.vectorize(texts, {"tokenizer": {"type": sys.argv[1]}}, jobs=2).matrix.sum())
print(total(0), flush=True)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(total, [0]), flush=True)
if os.fork():
    os.wait()
print(total(0), flush=True)
"""


@pytest.mark.parametrize("analyzer", ["kiwi", "mecab", "okt"])
def test_analyzers_work_after_a_fork_and_in_a_pool(here, analyzer):
    here.write("forking.py", FORKING)
    first, *others = here.lines(f"{TINY_BATCHES} timeout 120 {sys.executable} forking.py {analyzer}")
    assert first >= 1500 and others == [first] * 3


def test_past_its_budget_a_spool_does_hold_its_items_on_disk(tmp_path):
    spool = Spool(10, str(tmp_path))
    spool.append(first := np.arange(3), 6)
    kept = weakref.ref(first)
    del first
    assert kept() is not None
    spool.append(np.arange(2), 6)
    assert kept() is None and [each.tolist() for each in spool] == [[0, 1, 2], [0, 1]]
