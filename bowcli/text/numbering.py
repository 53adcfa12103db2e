"""One numbering for the terms of many batches. A term keeps its place in its level for good."""

import numpy as np

from bowcli import limits
from bowcli.arrays.arrow import from_texts, intern
from bowcli.arrays.ragged import Ints, offsets_of
from bowcli.arrays.sorting import Pairs, intern_pairs
from bowcli.errors import BowError
from bowcli.text.lexicon import Lexicon, Renumbering


class Numbering:
    def __init__(self) -> None:
        self._tokens = from_texts([])
        self._levels: list[_PairIndex] = []
        self._separator = " "

    @property
    def starts(self) -> Ints:
        """As `Lexicon.starts`, for the terms so far."""
        return offsets_of([len(self._tokens), *map(len, self._levels)])

    def add(self, lexicons: list[Lexicon]) -> list[Renumbering]:
        """Take in the terms of `lexicons`, and say where each of them now stands.

        >>> numbering = Numbering()
        >>> found = numbering.add([Lexicon(from_texts(["red", "ant"])), Lexicon(from_texts(["bee", "red"]))])
        >>> [tokens.tolist() for [tokens] in found], numbering.lexicon().tokens.to_pylist()
        ([[0, 1], [2, 0]], ['red', 'ant', 'bee'])
        """
        if self.starts[-1] + sum(map(len, lexicons)) > limits.DISTINCT_TERMS:
            raise BowError("The text has too many distinct terms. Use vocabulary.hash_buckets.")
        self._separator = lexicons[0].separator
        self._levels = self._levels or [_PairIndex() for _ in lexicons[0].pairs]
        known, tables = len(self._tokens), [lexicon.tokens for lexicon in lexicons]
        self._tokens, places = intern(self._tokens, *tables) if known else intern(*tables)
        levels = [_split(places[known:], list(map(len, tables)))]
        for level, index in enumerate(self._levels):
            pairs = [lexicon.pairs[level] for lexicon in lexicons]
            prefixes = np.concatenate([new[old.firsts] for old, new in zip(pairs, levels[-1], strict=True)])
            lasts = np.concatenate([new[old.seconds] for old, new in zip(pairs, levels[0], strict=True)])
            levels.append(_split(index.add(Pairs(prefixes, lasts)), [len(old.firsts) for old in pairs]))
        return list(map(list, zip(*levels, strict=True)))

    def lexicon(self) -> Lexicon:
        return Lexicon(self._tokens, tuple(index.pairs() for index in self._levels), self._separator)


class _PairIndex:
    """Pairs as sorted keys, each with its place."""

    def __init__(self) -> None:
        # The last key is no pair's, and keeps every search inside the array.
        self._keys: Ints = np.array([np.iinfo(np.int64).max])
        self._places: Ints = np.array([-1], np.int32)

    def __len__(self) -> int:
        return len(self._keys) - 1

    def add(self, pairs: Pairs) -> Ints:
        """The place of each pair."""
        distinct, among_distinct = intern_pairs(pairs)
        keys = np.left_shift(distinct.firsts, 32, dtype=np.int64)
        keys |= distinct.seconds
        slots = self._keys.searchsorted(keys)
        places = self._places[slots]
        new = np.flatnonzero(self._keys[slots] != keys)
        places[new] = np.arange(len(self), len(self) + len(new), dtype=np.int32)
        self._keys = np.insert(self._keys, slots[new], keys[new])
        self._places = np.insert(self._places, slots[new], places[new])
        return places[among_distinct]

    def pairs(self) -> Pairs:
        keys = np.empty(len(self), "<i8")
        keys[self._places[:-1]] = self._keys[:-1]
        halves = keys.view("<i4")
        return Pairs(halves[1::2].copy(), halves[::2].copy())


def _split(places: Ints, sizes: list[int]) -> list[Ints]:
    return np.split(places, offsets_of(sizes)[1:-1])
