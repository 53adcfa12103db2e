"""Finding stopwords in a stream of tokens. An entry is one token, or a run of several."""

from collections.abc import Iterable

import numpy as np

from bowcli.arrays.arrow import from_words, places_in
from bowcli.arrays.ragged import Bools, Ints, ranges
from bowcli.tokenizers.base import Tokens

Entry = tuple[str, ...]


class WordList:
    """A trie of entries, walked from every position of a stream at once."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        words: dict[str, int] = {}
        edges: dict[int, int] = {}  # from node << 32 | word to the next node; the root is node 0
        ends = set()
        for entry in filter(None, entries):
            node = 0
            for word in entry:
                node = edges.setdefault(node << 32 | words.setdefault(word, len(words)), len(edges) + 1)
            ends.add(node)
        self._words = from_words(list(words))
        self._edges = np.array(sorted(edges), np.int64)
        self._targets = np.array([edges[edge] for edge in sorted(edges)], np.int64)
        self._is_end = np.isin(np.arange(len(edges) + 1), list(ends))
        self._goes_on = np.isin(np.arange(len(edges) + 1), self._edges >> 32)

    def __bool__(self) -> bool:
        return len(self._words) > 0

    def covers(self, tokens: Tokens) -> Bools:
        """For each position in the stream, whether it lies inside some entry."""
        places, offsets = tokens.stream
        words = places_in(tokens.table, self._words)
        firsts = self._step(np.zeros(len(words), np.int64), words)
        covered: Bools = self._is_end[firsts].take(places)
        starts = np.flatnonzero((self._goes_on[firsts] & (firsts > 0)).take(places))
        nodes, limits = firsts[places[starts]], offsets[offsets.searchsorted(starts, "right")]
        length = 1
        while (alive := (starts + length < limits) & (nodes > 0)).any():
            starts, limits = starts[alive], limits[alive]
            nodes = self._step(nodes[alive], words[places[starts + length]])
            length += 1
            found = starts[self._is_end[nodes]]
            covered[ranges(found, np.full(len(found), length))] = True
        return covered

    def _step(self, nodes: Ints, words: Ints) -> Ints:
        """The node that each word leads to, or 0 where it leads nowhere."""
        wanted = nodes << 32 | words
        nearest = self._edges.searchsorted(wanted).clip(max=len(self._edges) - 1)
        return np.where(self._edges[nearest] == wanted, self._targets[nearest], 0)
