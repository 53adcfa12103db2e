"""Settings for the whole process, which a command may make and a library may not."""

import ctypes
import gc
import io
import logging
import os
import sys

from bowcli.limits import MIB

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def prepare() -> None:
    """Call before NumPy or Arrow is imported."""
    # BLAS threads would spin on cores that the workers need, and let sums vary with the machine.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # After a signal loky's helper process frees the workers' locks, as it should, and would warn of that.
    filters = [os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker"]
    os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
    # Dask and Matplotlib log what bow reports in its own words, with tracebacks.
    logging.disable()
    # Runs make many lists and hardly any cycles.
    gc.set_threshold(200_000)
    _reuse_freed_memory()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _reuse_freed_memory() -> None:
    """Let each batch take the pages that the last one freed. Fresh ones cost a fifth of a run's time."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
        mallopt(_M_TRIM_THRESHOLD, 256 * MIB)
        mallopt(_M_MMAP_THRESHOLD, 32 * MIB)
        mallopt(_M_ARENA_MAX, 1 + (os.cpu_count() or 1) // 4)
