"""A very long document takes less time and memory as several batches."""

import re
from collections.abc import Callable

import numpy as np

from bowcli.arrays.arrow import Strings, concat, from_utf8, to_utf8
from bowcli.arrays.ragged import Ints, Ragged, lengths_of, offsets_of, row_blocks, row_sums
from bowcli.running.executors import in_threads
from bowcli.running.options import Jobs
from bowcli.text.tokens import Tokens

_SPACE = re.compile(rb"[ \n]")
_SENTENCE_END = re.compile(rb"(?<=[.!?]) |\n")
_CHARACTER = re.compile(rb"[^\x80-\xbf]")
# Given a text's bytes, a place in them, their end and a piece's size: the first cut from there on, if any.
NextCut = Callable[[memoryview, int, int, int], re.Match[bytes] | None]


def at_a_space(data: memoryview, start: int, end: int, size: int) -> re.Match[bytes] | None:
    return _SPACE.search(data, start, end)


def at_a_sentence_end(data: memoryview, start: int, end: int, size: int) -> re.Match[bytes] | None:
    """If none is near, at a space, and else anywhere."""
    found = (each.search(data, start, start + size) for each in (_SENTENCE_END, _SPACE, _CHARACTER))
    return next(filter(None, found), None) if start + size < end else None


def in_pieces(
    tokenize: Callable[[Strings], Tokens],
    texts: Strings,
    next_cut: NextCut,
    size: int,
    batch_bytes: int,
    jobs: Jobs,
) -> Tokens:
    """Only a text of over twice `size` bytes is cut."""
    data, offsets = to_utf8(texts)
    cuts = []
    for row in np.flatnonzero(lengths_of(offsets) > 2 * size):
        cut, end = offsets[row : row + 2].tolist()
        while found := next_cut(data, cut + size, end, size):
            cuts.append(cut := found.start())
    if not cuts:
        return tokenize(texts)
    rows = offsets.searchsorted(cuts)
    pieces = from_utf8(data, piece_offsets := np.insert(offsets, rows, cuts))
    batches = in_threads(tokenize, (pieces[each] for each in row_blocks(piece_offsets, batch_bytes)), jobs)
    return _rejoined(
        list(batches), np.arange(len(offsets)) + np.bincount(rows, minlength=len(offsets)).cumsum()
    )


def _rejoined(batches: list[Tokens], offsets: Ints) -> Tokens:
    """The tokens of texts that were tokenized in pieces. `offsets` groups the pieces."""
    starts = offsets_of([len(batch.table) for batch in batches]).tolist()
    places = np.concatenate(
        [batch.stream.values + start for batch, start in zip(batches, starts, strict=False)]
    )
    lengths = np.concatenate([batch.stream.lengths for batch in batches])
    remarks = {
        remark: row_sums(np.concatenate([batch.remarks[remark] for batch in batches]), offsets, np.int64)
        for remark in batches[0].remarks
    }
    return Tokens(
        concat(batch.table for batch in batches),
        Ragged(places, offsets_of(lengths)[offsets]),
        None if batches[0].tags is None else concat(batch.tags for batch in batches),
        None if batches[0].surfaces is None else concat(batch.surfaces for batch in batches),
        remarks=remarks,
    )
