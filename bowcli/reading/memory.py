"""Texts that a Python caller already holds."""

from collections.abc import Iterable, Iterator
from functools import partial

from bowcli.arrays.arrow import from_texts
from bowcli.config.python_entries import is_column, unboxed
from bowcli.errors import BowError, UsageError
from bowcli.reading.batches import Batch
from bowcli.reading.parts import Job, Part, Records
from bowcli.reading.sources import Source

_SOURCE = Source("texts", "", "memory", None, None)


def batches_of_texts(texts: Iterable[str | None], size: int) -> Iterator[Batch]:
    if not is_column(texts):
        raise UsageError(
            "texts must be a list or one column of strings. "
            "For one text write [text], and for a dict its values()."
        )
    held: list[str] = []
    characters = start = 0
    for row, text in enumerate(texts):
        if not isinstance(text, str) and not isinstance(text := unboxed(text), str):
            if not is_missing(text):
                raise BowError(
                    f"texts[{row}] is of type {type(text).__name__}, not str. Decode or convert it."
                )
            text = ""
        held.append(text)
        characters += len(text) + 16
        if characters >= size:
            yield _batch(held, characters, start)
            held, characters, start = [], 0, row + 1
    if held:
        yield _batch(held, characters, start)


def is_missing(value: object) -> bool:
    """None, or the NaN, NA or NaT of pandas."""
    return value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>", "NaT"))


def _batch(texts: list[str], size: int, start: int) -> Batch:
    return [Job(_SOURCE, start == 0, Part(partial(_read, texts), size))]


def _read(texts: list[str]) -> Records:
    return Records(from_texts(texts))
