"""Plain text, in which a document is the file, a line, a paragraph or a sentence."""

import re
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from bowcli import limits
from bowcli.arrays.arrow import from_lines, from_texts, from_utf8
from bowcli.config.settings import InputSettings
from bowcli.errors import option
from bowcli.reading import blocks, streams
from bowcli.reading.parts import Part, Records, too_large
from bowcli.reading.sources import Source

_CURE = f"Choose a smaller {option('input.unit')}, such as line."
_PARAGRAPH_BREAK = r"\n[^\S\n]*\n\s*"
_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "Sr", "Fig", "vs", "cf", r"e\.g", r"i\.e")


def parts(source: Source, settings: InputSettings, size: int) -> Iterator[Part]:
    if settings.unit == "file":
        if (source.size or 0) > limits.DOCUMENT_BYTES and not source.compression:
            raise too_large(_CURE, None)
        # A batch is filled by the size of its text, which a compressed file tells only by being read.
        if source.size is None or source.is_private or source.compression:
            data = _all_bytes(source, settings.encoding)
            yield Part(partial(_read_whole, data), len(data))
        else:
            yield Part(partial(_read_file, source, settings.encoding), source.size)
    elif settings.unit == "line":
        for index, block in enumerate(blocks.line_blocks(source, settings.encoding, size, _CURE)):
            yield Part(partial(_read_lines, block, index == 0), len(block))
    else:
        stream = streams.chunks(source, settings.encoding, size)
        for block in blocks.cut_blocks(stream, partial(_last_break, settings.unit), size, _CURE):
            yield Part(partial(_read_passages, block, settings.unit), len(block))


def _all_bytes(source: Source, encoding: str) -> bytes:
    stream = streams.chunks(source, encoding, limits.MIB)
    return b"".join(blocks.cut_blocks(stream, lambda _: 0, limits.DOCUMENT_BYTES + 1, _CURE))


def _read_file(source: Source, encoding: str) -> Records:
    return _read_whole(_all_bytes(source, encoding))


def _with_line_feeds(block: blocks.Block) -> bytes:
    data = blocks.bytes_of(block)
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def _read_whole(block: bytes) -> Records:
    data = _with_line_feeds(block)
    # A file's last line feed ends its last line, and is no more text than any other line's.
    end = len(data) - data.endswith(b"\n")
    return Records(from_utf8(data, np.array([0, end])), lines=data.count(b"\n", 0, end) + 1)


def _read_lines(block: blocks.Block, is_first: bool) -> Records:
    data = _with_line_feeds(block)
    texts = from_lines(data if data.endswith(b"\n") else data + b"\n")
    return Records(texts, lines=len(texts), notes=_other_format(data) if is_first else [])


def _other_format(data: bytes) -> list[str]:
    head = data[: 1 << 16]
    if re.match(rb'\{".*\}$', head, re.MULTILINE):
        return [_looks_like("JSON", "jsonl")]
    if re.match(rb"(?:[^\t\n]+\t.*\n){3}", head):
        return [_looks_like("a table", "tsv")]
    return []


def _looks_like(what: str, format: str) -> str:
    return (
        f"it was read as plain lines, but looks like {what}. If it is, add {option('input.format', format)}."
    )


def _read_passages(block: bytes, unit: str) -> Records:
    text = _with_line_feeds(block).decode()
    passages, start = [], 0
    for found in _breaks(unit).finditer(text):
        passages.append(text[start : found.end()].strip())
        start = found.end()
    passages.append(text[start:].strip())
    return Records(from_texts(list(filter(None, passages))), lines=blocks.count_lines(block))


def _last_break(unit: str, data: bytes) -> int:
    """Where the last whole passage ends, looking at the data's tail first."""
    for start in (max(0, len(data) - (1 << 16)), 0):
        text = data[start:].decode(errors="surrogateescape")
        # A break too near the tail's start may have lost the abbreviation before it.
        ends = [found.end() for found in _breaks(unit).finditer(text, 16 if start else 0)]
        if whole := [end for end in ends if end < len(text) - 4]:
            return start + len(text[: whole[-1]].encode(errors="surrogateescape"))
    return 0


@cache
def _breaks(unit: str) -> re.Pattern[str]:
    if unit == "paragraph":
        return re.compile(_PARAGRAPH_BREAK)
    not_abbreviated = "".join(rf"(?<!\b{word}\.)" for word in (*_ABBREVIATIONS, "[A-HJ-Z]"))
    closers = "[\"'”’)\\]」』]*+"
    return re.compile(
        rf"(?=[.!?…。！？\n])(?:(?:\.{not_abbreviated}|[!?…]){closers}\s+|[。！？]++{closers}\s*|{_PARAGRAPH_BREAK})"
    )
