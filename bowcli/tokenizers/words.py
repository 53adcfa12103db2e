"""Cutting texts into words with no Python code for each one, so that a tokenizer sees a word only once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from bowcli.arrays.arrow import Strings, from_utf8, intern, to_lines, to_numpy, to_utf8
from bowcli.arrays.ragged import Ragged


class Words(NamedTuple):
    distinct: Strings
    stream: Ragged  # a row for each text, of places in `distinct`


def byte_map(is_separator: Callable[[str], bool], lowercase: bool = False) -> bytes:
    """A table for bytes.translate that turns ASCII separators into spaces. Other UTF-8 passes through."""
    characters = (chr(code).lower() if lowercase else chr(code) for code in range(128))
    ascii_half = "".join(" " if is_separator(character) else character for character in characters)
    return ascii_half.encode() + bytes(range(128, 256))


def split_words(texts: Strings, mapping: bytes) -> Words:
    """Split at what `mapping` turns into spaces. Space at a text's edge gives the empty word."""
    data, offsets = to_utf8(texts)
    split = pc.ascii_split_whitespace(from_utf8(bytes(data).translate(mapping), offsets))
    distinct, places = intern(split.values)
    return Words(distinct, Ragged(places, to_numpy(split.offsets).astype(np.int64)))


def as_lines(words: Strings) -> str:
    return str(to_lines(words), "utf-8")
