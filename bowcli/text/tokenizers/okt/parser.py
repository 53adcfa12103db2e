"""The parse of each distinct run of Hangul: from the dictionary, from memory, or by a search."""

import numpy as np

from bowcli.arrays.arrow import Strings, code_points, concat, from_texts, places_in, string_order, take
from bowcli.arrays.ragged import Ragged, offsets_of, ranges, row_blocks
from bowcli.running.executors import in_threads
from bowcli.running.options import Jobs
from bowcli.text.tokenizers.okt.beam import Search
from bowcli.text.tokenizers.okt.tags import INSIDE

# A search takes about 250 bytes for each syllable, and remembering one takes about 8.
_SYLLABLES_A_SEARCH = 1 << 16
_SYLLABLES_REMEMBERED = 1 << 22
_LONG = 10
# Looking runs up goes over all that is remembered, so fewer than this are parsed again.
_FEW_RUNS = 1000


class Parser:
    """For one thread at a time."""

    def __init__(self, search: Search, jobs: Jobs) -> None:
        self._search, self._jobs = search, jobs
        self._known, self._marks = from_texts([]), Ragged(np.zeros(0, np.uint8), offsets_of([]))

    def parses(self, runs: Strings) -> Ragged:
        """The marks of each run."""
        if len(runs) < _FEW_RUNS:
            return self._parsed(runs)
        places = places_in(runs, self._known).copy()
        new = np.flatnonzero(places < 0)
        new = new[string_order(take(runs, new))]
        places[new] = np.arange(len(new)) + len(self._known)
        marks = self._parsed(new_runs := take(runs, new))
        offsets = np.append(self._marks.offsets, marks.offsets[1:] + self._marks.offsets[-1])
        marks = Ragged(np.append(self._marks.values, marks.values), offsets)
        # The common runs come early, so once memory is full it can stay as it is.
        if len(self._marks.values) < _SYLLABLES_REMEMBERED:
            self._known, self._marks = concat([self._known, new_runs]), marks
        return marks.take(places)

    def _parsed(self, strings: Strings) -> Ragged:
        runs, dictionary = code_points(strings), self._search.dictionary
        marks = np.full(len(runs.values), INSIDE, np.uint8)
        # A run that is a word is one token, with the first of its tags.
        tag_bits = dictionary.tags[dictionary.trie.find(runs)]
        words, others = np.flatnonzero(tag_bits), np.flatnonzero(tag_bits == 0)
        marks[runs.offsets[words]] = np.bitwise_count((tag_bits[words] - 1) & ~tag_bits[words])
        # A search takes a step for each syllable of its longest run, so the long ones go together.
        others = others[np.argsort(runs.lengths[others] <= _LONG, kind="stable")]
        groups = [others[rows] for rows in row_blocks(offsets_of(runs.lengths[others]), _SYLLABLES_A_SEARCH)]
        found = in_threads(self._search.best_parses, map(runs.take, groups), self._jobs)
        for group, group_marks in zip(groups, found, strict=True):
            marks[ranges(runs.offsets[group], runs.offsets[group + 1] - runs.offsets[group])] = group_marks
        return Ragged(marks, runs.offsets)
