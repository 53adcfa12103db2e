"""One writer at a time, for each output."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from bowcli.system import IS_WINDOWS

LOCK = ".bow-lock"


@contextmanager
def held(path: str, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """The lock file goes afterwards, since it stands among the user's own files."""
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if on_wait:
            on_wait()
        try:
            lock.acquire()
        except FileNotFoundError:  # the run before us failed, and took its new folder away just then
            lock.acquire()
    try:
        yield
    finally:
        # Elsewhere the name must go while it is held. Windows lets it go only once nobody has it open.
        if IS_WINDOWS:
            lock.release()
        with suppress(OSError):
            os.remove(path)
        lock.release()


def is_being_written(folder: str) -> bool:
    if os.path.exists(path := os.path.join(folder, LOCK)):
        try:
            with FileLock(path, blocking=False):
                pass
        except OSError as error:
            return isinstance(error, Timeout)
    return False
