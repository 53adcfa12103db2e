"""Analyzed words on disk.

The cache is a folder of small compressed files, each written whole under a name of its own and never
changed. So runs share it without locks, and whatever goes wrong with a file costs only its words.
"""

import hashlib
import json
import os
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from bowcli.limits import MIB

MOST_BYTES = 32 * MIB
_LAYOUT = 1
_SMALL_BYTES = 1 << 14
_MOST_SMALL_FILES = 64


def cache_folder() -> Path:
    return Path(os.environ.get("BOW_CACHE_DIR") or platformdirs.user_cache_dir("bow")) / "words"


class WordCache:
    def __init__(self, key: dict[str, Any] | None) -> None:
        """`key` holds all that shapes an analysis. With None the words stay in memory."""
        self.words: dict[str, str] = {}
        self._folder = cache_folder() if key else None
        self._prefix = _digest(json.dumps([_LAYOUT, key], sort_keys=True).encode())
        self._small: dict[Path, dict[str, str]] = {}
        for path, status in self._files():
            if path.name.startswith(self._prefix) and path.suffix == ".z":
                self._load(path, status)

    def add(self, new: dict[str, str]) -> None:
        self.words.update(new)
        with suppress(OSError):
            if len(self._small) >= _MOST_SMALL_FILES:
                small, self._small = self._small, {}
                self._save({word: found for each in small.values() for word, found in each.items()} | new)
                for path in small:
                    path.unlink(missing_ok=True)
            else:
                self._save(new)
            self._evict()

    def _files(self) -> list[tuple[Path, os.stat_result]]:
        """The user's own files, least recently used first. Somebody else's could hold any analysis."""
        files = []
        with suppress(OSError):
            for path in self._folder.glob("*.z*") if self._folder else ():
                with suppress(OSError):
                    if (status := path.stat()).st_uid == os.geteuid():
                        files.append((path, status))
        return sorted(files, key=lambda file: file[1].st_mtime_ns)

    def _load(self, path: Path, status: os.stat_result) -> None:
        with suppress(OSError):
            try:
                prefix, *lines = zlib.decompress(path.read_bytes()).decode().split("\n")
                if prefix != self._prefix:
                    raise ValueError("the file has been renamed")
                half = len(lines) // 2
                pairs = zip(lines[:half], lines[half:], strict=True)
                if status.st_size < _SMALL_BYTES:
                    self._small[path] = dict(pairs)
                self.words.update(self._small.get(path, pairs))
                path.touch()
            except (zlib.error, ValueError):
                path.unlink()

    def _save(self, words: dict[str, str]) -> None:
        if self._folder is None:
            return
        data = zlib.compress("\n".join([self._prefix, *words, *words.values()]).encode(), 1)
        path = self._folder / f"{self._prefix}-{_digest(data)}.z"
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(".z-draft", dir=self._folder)
        try:
            with open(descriptor, "wb") as file:
                file.write(data)
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
        if len(data) < _SMALL_BYTES:
            self._small[path] = words

    def _evict(self) -> None:
        files = self._files()
        excess = sum(status.st_size for _, status in files) - MOST_BYTES
        for path, status in files:
            if excess <= 0:
                break
            path.unlink(missing_ok=True)
            excess -= status.st_size


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
