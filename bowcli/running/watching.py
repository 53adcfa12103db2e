"""Whoever follows a run. This one shows nothing, and the command line has one that prints."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Watcher:
    def say(self, message: str) -> None:
        """Something to know, which is no cause for a warning."""

    @contextmanager
    def progress(self, total_bytes: int | None) -> Iterator[Callable[[int], object]]:
        """A function to call with the bytes of each batch that is done."""
        yield lambda size: None
