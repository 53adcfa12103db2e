"""A set of terms, in which an n-gram is two numbers until somebody needs its text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bowcli import limits
from bowcli.arrays.arrow import Strings, intern_all, join_rows, take, to_arrow, to_numpy, to_utf8
from bowcli.arrays.ragged import Ints, offsets_of
from bowcli.arrays.sorting import dictionary_order, inverse
from bowcli.errors import BowError

# For each level of one lexicon, where its terms stand within that level of another.
Renumbering = list[Ints]


def pair_keys(prefixes: Ints, tokens: Ints) -> Ints:
    keys = np.left_shift(prefixes, 32, dtype=np.int64)
    keys |= tokens
    return keys


def split_keys(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> 32, keys & 0xFFFFFFFF


@dataclass(frozen=True)
class Lexicon:
    """Level 1 holds the tokens. Level n holds pairs: a place in level n - 1, and the token after it.

    A term's id counts through the levels in turn.
    """

    tokens: pa.Array  # strings, or bucket numbers when hashing
    pairs: tuple[Ints, ...] = ()
    separator: str = " "

    @cached_property
    def starts(self) -> Ints:
        """The first id of each level, and then the number of terms."""
        return offsets_of([len(self.tokens), *map(len, self.pairs)])

    def __len__(self) -> int:
        return int(self.starts[-1])

    def ids_of(self, renumbering: Renumbering) -> Ints:
        """The id here of each term of the lexicon that `renumbering` is from."""
        return np.concatenate(
            [places + start for places, start in zip(renumbering, self.starts, strict=False)]
        )

    def spell(self, ids: Ints) -> Strings:
        if not self.pairs:
            return take(self.tokens, ids)
        table = self._token_table(ids)
        present = table >= 0
        words = take(self.tokens, table[present])
        return join_rows(words, offsets_of(present.sum(axis=1)), self.separator)

    def sorted(self, ids: Ints) -> Ints:
        """`ids` in the code-point order of their texts."""
        # Comparing token by token is the same, and much faster, unless a token sorts under the separator.
        if self.pairs and (not self.separator or self._lowest_byte > ord(self.separator)):
            ranks = np.append(inverse(_string_order(self.tokens)) + 1, np.int32(0))
            return ids[dictionary_order(list(ranks[self._token_table(ids)].T))]
        return ids[_string_order(self.spell(ids))]

    @property
    def _lowest_byte(self) -> int:
        return int(np.frombuffer(to_utf8(self.tokens)[0], np.uint8).min(initial=255))

    def _token_table(self, ids: Ints) -> Ints:
        """A row for each term, of its tokens' places and then -1s."""
        table = np.full((len(ids), len(self.pairs) + 1), -1, np.int32)
        ids = ids.astype(np.int64)
        for level in range(len(self.pairs), 0, -1):
            here = np.flatnonzero(ids >= self.starts[level])
            prefixes, table[here, level] = split_keys(self.pairs[level - 1][ids[here] - self.starts[level]])
            ids[here] = prefixes + self.starts[level - 1]
        table[:, 0] = ids
        return table


def union(lexicons: list[Lexicon]) -> tuple[Lexicon, list[Renumbering]]:
    """One lexicon with the terms of all. Those of the first keep their places in their levels."""
    if len(lexicons) == 1:
        return lexicons[0], [[np.arange(size) for size in np.diff(lexicons[0].starts)]]
    tokens, token_places = intern_all([lexicon.tokens for lexicon in lexicons])
    renumberings = [[places] for places in token_places]
    pairs = []
    for level in range(len(lexicons[0].pairs)):
        keys = []
        for lexicon, renumbering in zip(lexicons, renumberings, strict=True):
            prefixes, lasts = split_keys(lexicon.pairs[level])
            keys.append(to_arrow(pair_keys(renumbering[level][prefixes], renumbering[0][lasts])))
        distinct, pair_places = intern_all(keys)
        pairs.append(to_numpy(distinct))
        for renumbering, places in zip(renumberings, pair_places, strict=True):
            renumbering.append(places)
    united = Lexicon(tokens, tuple(pairs), lexicons[0].separator)
    if len(united) > limits.DISTINCT_TERMS:
        raise BowError("The text has over 2 billion distinct terms. Use vocabulary.hash_buckets.")
    return united, renumberings


def _string_order(strings: Strings) -> Ints:
    return to_numpy(pc.array_sort_indices(strings))
