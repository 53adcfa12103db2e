"""Finding stopwords in a stream of tokens. An entry is one token, or a run of several."""

from collections.abc import Iterable

import numpy as np

from bowcli.arrays.arrow import places_in
from bowcli.arrays.ragged import Bools, ranges
from bowcli.arrays.trie import NOWHERE, ROOT, Trie
from bowcli.text.tokenizers.base import Tokens, intern_lists

Entry = tuple[str, ...]


class WordList:
    """A trie of entries, walked from every position of a stream at once."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._words, spelled = intern_lists([list(entry) for entry in entries if entry])
        self._trie, ends = Trie.empty().with_words(spelled)
        nodes = np.arange(self._trie.size)
        self._is_end, self._goes_on = np.isin(nodes, ends), np.isin(nodes, self._trie.edges >> 32)

    def __bool__(self) -> bool:
        return len(self._words) > 0

    def covers(self, tokens: Tokens) -> Bools:
        """For each position in the stream, whether it lies inside some entry."""
        places, offsets = tokens.stream
        words = places_in(tokens.table, self._words)
        firsts = self._trie.step(np.full(len(words), ROOT), words)
        covered: Bools = self._is_end[firsts].take(places)
        starts = np.flatnonzero(self._goes_on[firsts].take(places))
        nodes, limits = firsts[places[starts]], offsets[offsets.searchsorted(starts, "right")]
        length = 1
        while (alive := (starts + length < limits) & (nodes != NOWHERE)).any():
            starts, limits = starts[alive], limits[alive]
            nodes = self._trie.step(nodes[alive], words[places[starts + length]])
            length += 1
            found = starts[self._is_end[nodes]]
            covered[ranges(found, np.full(len(found), length))] = True
        return covered
