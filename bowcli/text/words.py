"""Cutting texts into words with no Python code for each one, so that a tokenizer sees a word only once."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bowcli.arrays.arrow import Strings, from_utf8, intern, to_lines, to_utf8
from bowcli.arrays.ragged import Ints, Ragged, lengths_of
from bowcli.arrays.sorting import run_lengths


class Words(NamedTuple):
    distinct: Strings
    stream: Ragged  # a row for each text, of places in `distinct`


def byte_map(is_separator: Callable[[str], bool], lowercase: bool = False) -> bytes:
    """A table for bytes.translate that turns ASCII separators into spaces. Other UTF-8 passes through."""
    characters = (chr(code).lower() if lowercase else chr(code) for code in range(128))
    ascii_half = "".join(" " if is_separator(character) else character for character in characters)
    return ascii_half.encode() + bytes(range(128, 256))


def split_words(texts: Strings, mapping: bytes) -> Words:
    """Split at what `mapping` turns into spaces.

    >>> from bowcli.arrays.arrow import from_texts
    >>> words = split_words(from_texts(["Ant, bee", "ant"]), byte_map(", ".__contains__, lowercase=True))
    >>> words.distinct.to_pylist(), words.stream.tolist()
    (['ant', 'bee'], [[0, 1], [0]])
    """
    data, offsets = to_utf8(texts)
    mapped = bytes(data).translate(mapping)
    edges = _word_edges(np.frombuffer(mapped, np.uint8), offsets)
    # Words and the gaps between them take turns. With the gaps marked null, no word has to be copied.
    every_other = b"\x55" * (len(edges) // 8 + 1)
    distinct, places = intern(from_utf8(mapped, np.append(edges, len(mapped)), every_other))
    return Words(distinct, Ragged(places[::2].copy(), edges[::2].searchsorted(offsets)))


def _word_edges(data: Ints, offsets: Ints) -> Ints:
    """The start and the end of each word, in turn."""
    in_word = np.zeros(len(data) + 2, bool)
    np.not_equal(data, ord(" "), out=in_word[1:-1])
    edges = np.flatnonzero(in_word[1:] != in_word[:-1])
    # Texts lie end to end, so one's last word may touch the next one's first.
    seams = run_lengths(offsets[in_word[offsets] & in_word[offsets + 1]])[0].repeat(2)
    return np.insert(edges, edges.searchsorted(seams), seams) if len(seams) else edges


def cut_at_spaces(texts: Strings, size: int) -> tuple[Strings, Ints]:
    """The texts with those of over twice `size` bytes in pieces, and the offsets of each text's pieces."""
    data, offsets = to_utf8(texts)
    cuts = []
    for row in np.flatnonzero(lengths_of(offsets) > 2 * size):
        cut, end = offsets[row : row + 2]
        while space := re.compile(rb"[ \n]").search(data, cut + size, end):
            cuts.append(cut := space.start())
    rows = offsets.searchsorted(np.array(cuts, np.int64))
    added = np.bincount(rows, minlength=len(offsets)).cumsum()
    return from_utf8(data, np.insert(offsets, rows, cuts)), np.arange(len(offsets)) + added


def as_lines(words: Strings) -> str:
    return str(to_lines(words), "utf-8")
