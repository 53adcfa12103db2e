"""Objects that a forked child must neither use nor destroy."""

import ctypes
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from bowcli.system import after_a_fork

Thing = TypeVar("Thing")


class OnePerProcess(Generic[Thing]):
    """Something that is made when first needed, and lent to one thread at a time."""

    def __init__(self, make: Callable[[], Thing]) -> None:
        self._make = make
        self._thing: Thing | None = None
        self._lock = threading.Lock()
        _EVERY.add(self)

    @contextmanager
    def borrowed(self) -> Iterator[Thing]:
        with self._lock:
            if self._thing is None:
                self._thing = self._make()
            yield self._thing

    def shared(self) -> Thing:
        """For a thing that never changes, and so serves many threads at once."""
        with self.borrowed() as thing:
            return thing

    def close(self) -> None:
        """Let it go. It is made again if it is needed again."""
        with self._lock:
            self._thing = None

    def _forget(self) -> None:
        # Its threads stayed in the parent, and its destructor would wait for them for ever.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._thing))
        self._thing, self._lock = None, threading.Lock()


def _forget_all() -> None:
    for each in _EVERY:
        each._forget()


_EVERY: weakref.WeakSet[OnePerProcess[Any]] = weakref.WeakSet()
after_a_fork(_forget_all)
