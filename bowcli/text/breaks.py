"""Finding breaks: the marks that end a sentence or a clause, where white space follows them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import reduce

import numpy as np

from bowcli.arrays.arrow import Strings, cut_at, to_utf8
from bowcli.arrays.ragged import Bools, Ints
from bowcli.text.tokens import Tokens

MARKS = ".,;:!?…"
BREAK = re.compile(rf"(?<=[{MARKS}])(?=\s)")
WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))

_IS_ASCII_SPACE = np.array([code < 128 and chr(code).isspace() for code in range(256)])


def by_clause(tokenize: Callable[[Strings], Tokens], texts: Strings) -> Tokens:
    """Tokenize each clause by itself, and note where it ends. The tokenizer must not see white space."""
    cuts = break_offsets(texts)
    clauses, first_clauses = cut_at(texts, cuts)
    tokens = tokenize(clauses)
    breaks = tokens.stream.offsets[to_utf8(clauses)[1].searchsorted(cuts)]
    return replace(tokens.regrouped(first_clauses), breaks=breaks)


def break_offsets(texts: Strings) -> Ints:
    """Return the offset of the byte after each break.

    A mark at the very end counts too, since the texts may be the pieces of a longer one.

    >>> from bowcli.arrays.arrow import from_texts
    >>> break_offsets(from_texts(["a, b.c d…", "e"])).tolist()
    [2, 11]
    """
    utf8, offsets = to_utf8(texts)
    data = np.frombuffer(utf8, np.uint8)
    last_bytes = [mark.encode()[-1] for mark in MARKS]
    ends = np.flatnonzero(reduce(np.logical_or, (data == byte for byte in last_bytes))) + 1
    ends = ends[(data[ends - 1] < 128) | _starts_with(data, ends - 3, "…")]
    following = data.take(ends, mode="clip")
    is_break = _IS_ASCII_SPACE[following] | (offsets[offsets.searchsorted(ends)] == ends)
    if len(wide := np.flatnonzero(following > 127)):
        is_break[wide] |= _starts_with(data, ends[wide], WIDE_SPACES)
    return np.compress(is_break, ends)


def _starts_with(data: Ints, starts: Ints, characters: str) -> Bools:
    """Tell whether the UTF-8 at each offset starts with one of some characters of two or three bytes."""
    first, second, third = (data.take(starts + at, mode="clip").astype(np.int32) for at in range(3))
    two_bytes = first << 8 | second
    wanted = [int.from_bytes(character.encode()) for character in characters]
    return np.isin(two_bytes, wanted) | np.isin(two_bytes << 8 | third, wanted)
