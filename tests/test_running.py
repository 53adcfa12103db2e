"""Workers: how many there are, and that none hangs or stays behind."""

import sys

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
