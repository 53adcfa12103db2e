"""From a source to blocks of UTF-8 that end where a record ends."""

import codecs
import lzma
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import BinaryIO, cast

import numpy as np
import pyarrow as pa

from bowcli import limits
from bowcli.arrays.arrow import from_utf8
from bowcli.reading.parts import BadInput, too_large
from bowcli.reading.sources import STDIN, Source

_HEAD_BYTES = 1 << 16


@dataclass(frozen=True)
class Span:
    """Bytes of a plain file, for a worker to read by itself."""

    path: str
    start: int
    size: int

    def __len__(self) -> int:
        return self.size


Block = bytes | Span


def bytes_of(block: Block) -> bytes:
    """The block's bytes, known to be UTF-8."""
    if isinstance(block, Span):
        with explained(), open(block.path, "rb") as file:
            file.seek(block.start)
            data = file.read(block.size)
        if len(data) != block.size:
            raise BadInput("the file shrank while it was read. Run again once it is whole.", None)
        block = data
    try:
        from_utf8(block, np.array([0, len(block)])).validate(full=True)
    except pa.ArrowInvalid:
        with decoding("utf-8"):
            block.decode()
    return block


def count_lines(data: bytes) -> int:
    """The line feeds in `data`. NumPy counts them faster than bytes.count, and without the GIL."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


@contextmanager
def decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise _wrong_encoding(encoding, line) from None
    except UnicodeError:
        raise _wrong_encoding(encoding, 1) from None


def _wrong_encoding(encoding: str, line: int) -> BadInput:
    return BadInput(
        f"this is not {encoding} text. Name its encoding with --encoding: "
        'Korean Excel saves cp949, and "Unicode text" from Windows is utf-16.',
        line,
    )


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, lzma.LZMAError, pa.ArrowInvalid) as error:
        if isinstance(error, OSError) and error.strerror:
            raise BadInput(f"cannot read it: {error.strerror}.", None) from None
        raise BadInput(
            f"it is damaged, or not what its extension says ({error}). Copy it again.", None
        ) from None


@contextmanager
def open_source(source: Source) -> Iterator[BinaryIO]:
    with (
        explained(),
        nullcontext(sys.stdin.buffer) if source.path == STDIN else open(source.path, "rb") as file,
    ):
        if source.compression == "xz":
            yield cast(BinaryIO, lzma.open(file))  # noqa: SIM115
        else:
            yield pa.CompressedInputStream(file, source.compression) if source.compression else file


@contextmanager
def rereadable(source: Source) -> Iterator[Source]:
    """The source itself, or for a pipe a temporary copy that has no name to leave behind."""
    if source.size is not None:
        yield source
        return
    import shutil
    import tempfile

    with open_source(source) as pipe, tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(pipe, copy)
        copy.flush()
        yield Source(source.name, f"/dev/fd/{copy.fileno()}", source.format, None, copy.tell())


def chunks(source: Source, encoding: str, size: int) -> Iterator[bytes]:
    """The source's text as UTF-8, cut anywhere, with no byte order mark."""
    with open_source(source) as file:
        if source.size is not None and not source.compression:
            file.seek(0)
        head = file.read(_HEAD_BYTES)
        if not head:
            return
        decode = _transcoder(encoding)
        text = decode(head).removeprefix(codecs.BOM_UTF8)
        if text.count(0) > 2 + len(text) // 16:  # UTF-16 with no mark, which is valid UTF-8 too
            raise _wrong_encoding(encoding, 1)
        old_mac = _has_only_carriage_returns(text)
        while True:
            for start in range(0, len(text), size):
                chunk = text[start : start + size]
                yield chunk.replace(b"\r", b"\n") if old_mac else chunk
            if len(head) < _HEAD_BYTES or not (data := file.read(size)):
                break
            text = decode(data)
        yield decode(b"")


def _transcoder(encoding: str) -> Callable[[bytes], bytes]:
    if encoding == "utf-8":
        return bytes  # the workers check it, side by side
    decoder = codecs.getincrementaldecoder(encoding)()

    def transcode(data: bytes) -> bytes:
        with decoding(encoding):
            return decoder.decode(data, final=not data).encode()

    return transcode


def _has_only_carriage_returns(head: bytes) -> bool:
    """Lines end in a lone CR, as Excel's "CSV (Macintosh)" has them."""
    return b"\n" not in head and b"\r" in head[:-1]


def last_line_end(data: bytes) -> int:
    return data.rfind(b"\n") + 1


def blocks(
    stream: Iterator[bytes],
    cut: Callable[[bytes], int],
    size: int,
    cure: str,
    check_last: Callable[[bytes], object] = len,
) -> Iterator[bytes]:
    """Regroup chunks into blocks of about `size`.

    `cut` gives the end of the last whole record, or 0. What is left at the end goes to `check_last` instead.
    """
    pieces: list[bytes] = []
    held, enough = 0, size
    while True:
        try:
            chunk = next(stream, None)
        except BadInput as fault:
            earlier = sum(map(count_lines, pieces))
            raise BadInput(fault.message, fault.line and fault.line + earlier) from None
        if chunk is None:
            break
        pieces.append(chunk)
        held += len(chunk)
        if held < enough:
            continue
        data = b"".join(pieces)
        pieces.clear()
        if end := cut(data):
            yield data[:end]
        pieces.append(data[end:])
        held -= end
        if held > limits.DOCUMENT_BYTES:
            raise too_large(cure)
        # Doubling keeps the search linear when one record is very long.
        enough = min(max(size, 2 * held), limits.DOCUMENT_BYTES + 1)
    if held:
        check_last(data := b"".join(pieces))
        yield data


def line_blocks(source: Source, encoding: str, size: int, cure: str) -> Iterator[Block]:
    """Blocks of whole lines. Those of a large plain file are spans, and are not read here."""
    stream = chunks(source, encoding, size)
    if encoding != "utf-8" or source.compression or (source.size or 0) <= size or is_private(source):
        yield from blocks(stream, last_line_end, size, cure)
        return
    with open_source(source) as file:
        head = file.read(_HEAD_BYTES)
        if _has_only_carriage_returns(head) or b"\0" in head:
            yield from blocks(stream, last_line_end, size, cure)
            return
        start = len(codecs.BOM_UTF8) if head.startswith(codecs.BOM_UTF8) else 0
        end = os.fstat(file.fileno()).st_size
        while start < end:
            stop = _next_line_start(file, min(start + size, end))
            if stop is None:
                file.seek(start)
                raise too_large(cure, count_lines(file.read(size)) + 1)
            yield Span(source.path, start, stop - start)
            start = stop


def is_private(source: Source) -> bool:
    """The path means something else, or nothing, in another process."""
    return re.match(r"/dev/(fd/|stdin)|/proc/self/", source.path) is not None


def _next_line_start(file: BinaryIO, position: int) -> int | None:
    file.seek(position)
    while (piece := file.readline(limits.MIB)) and not piece.endswith(b"\n"):
        if file.tell() - position > limits.DOCUMENT_BYTES:
            return None
    return file.tell()
