"""Removing stopwords. An entry is one token, or a run of several."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from bowcli.arrays.arrow import places_in
from bowcli.arrays.ragged import Bools, ranges
from bowcli.arrays.trie import NOWHERE, ROOT, Trie
from bowcli.config.settings import StopwordsSettings
from bowcli.text.step import TokenFilter
from bowcli.text.tokenizers.base import Phrase
from bowcli.text.tokens import Tokens


class Stopwords(TokenFilter):
    if_empty = "every token is a stopword. Use a shorter list, or stopwords.keep."

    def __init__(
        self, settings: StopwordsSettings, phrase: Callable[[str], Phrase], ngrams_span_them: bool
    ) -> None:
        """`phrase` gives the tokens that an entry stands for."""
        self._stopwords, self._kept = (
            WordList(map(phrase, settings.words)),
            WordList(map(phrase, settings.keep)),
        )
        self._ngrams_span_them = ngrams_span_them

    def __call__(self, tokens: Tokens) -> Tokens:
        stopped = self._stopwords.covers(tokens)
        if self._kept:
            stopped &= ~self._kept.covers(tokens)
        if not self._ngrams_span_them:
            tokens = replace(tokens, runs=np.sort(np.append(tokens.stream.offsets, np.flatnonzero(stopped))))
        return tokens.without(stopped)


class WordList:
    """A trie of entries, walked from every position of a stream at once."""

    def __init__(self, entries: Iterable[Phrase]) -> None:
        phrases = Tokens.of([entry for entry in entries if entry])
        self._words, (self._trie, ends) = phrases.table, Trie.empty().with_words(phrases.stream)
        nodes = np.arange(self._trie.size)
        self._is_end, self._goes_on = np.isin(nodes, ends), np.isin(nodes, self._trie.edges >> 32)

    def __bool__(self) -> bool:
        return len(self._words) > 0

    def covers(self, tokens: Tokens) -> Bools:
        """For each position in the stream, whether it lies inside some entry.

        >>> WordList([["a", "lot"]]).covers(Tokens.of([["a", "lot", "lot", "a"], ["lot"]])).tolist()
        [True, True, False, False, False]
        """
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
