"""A list that moves to disk when it outgrows its share of memory."""

import pickle
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Generic, TypeVar

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Append, then iterate. Its file has no name, so not even SIGKILL leaves it behind."""

    def __init__(self, budget: int, folder: str | None) -> None:
        self._room, self._folder = budget, folder
        self._held: list[Item] = []
        self._file: IO[bytes] | None = None
        self._spilled = 0

    def append(self, item: Item, size: int) -> None:
        self._room -= size
        self._held.append(item)
        if self._room >= 0:
            return
        if self._file is None:
            import tempfile

            self._file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
            weakref.finalize(self, _discard, self._file)
        for each in self._held:
            pickle.dump(each, self._file, protocol=5)
        self._spilled += len(self._held)
        self._held.clear()

    def __iter__(self) -> Iterator[Item]:
        yield from self._held
        if self._file:
            self._file.seek(0)
            for _ in range(self._spilled):
                yield pickle.load(self._file)


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # on a full disk, closing fails as the last write did
        file.close()
