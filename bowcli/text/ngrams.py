"""From a stream of tokens to streams of n-grams."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from bowcli.arrays.arrow import Strings, intern
from bowcli.arrays.ragged import Bools, Ints, Ragged, interleave, lengths_of, offsets_of, without
from bowcli.arrays.sorting import Pairs, intern_pairs
from bowcli.config.settings import NgramsSettings
from bowcli.text.lexicon import Lexicon
from bowcli.text.tokenizers.base import Tokens


@dataclass(frozen=True)
class Terms:
    """The terms of some documents."""

    lexicon: Lexicon
    layers: list[Ragged]  # one for each n, with a row of term ids for each document

    @property
    def in_order(self) -> Ragged:
        """Each document's terms by n, then by position."""
        return interleave(self.layers)

    def spelled(self) -> Strings:
        return self.lexicon.spell(np.arange(len(self.lexicon)))

    def renamed(self, names: pa.Array) -> "Terms":
        """The same occurrences with a new name for each term. Terms that share a name become one."""
        distinct, places = intern(names)
        return Terms(Lexicon(distinct), [Ragged(places.take(ids), offsets) for ids, offsets in self.layers])


def ngrams_of(tokens: Tokens, settings: NgramsSettings, separator: str, keep_short_runs: bool) -> Terms:
    """With `keep_short_runs`, a run too short for any n-gram is a term as a whole."""
    runs = tokens.stream.offsets if tokens.runs is None else tokens.runs
    first_runs = runs.searchsorted(tokens.stream.offsets)
    grams = lasts = tokens.stream.values
    pairs: list[Pairs] = []
    layers = []
    start, size = 0, len(tokens.table)
    for n in range(1, settings.max + 1):
        if n > 1:
            # An n-gram is an (n - 1)-gram that does not end its run, and a token that does not open it.
            filled = lengths_of(runs) > 0
            prefixes = grams[_all_but(runs[1:][filled] - 1, len(grams))]
            lasts = lasts[_all_but(runs[:-1][filled], len(lasts))]
            runs = runs - offsets_of(filled)
            distinct, grams = intern_pairs(Pairs(prefixes, lasts))
            pairs.append(distinct)
            start, size = start + size, len(distinct.firsts)
        layer = Ragged(grams + np.int32(start) if start else grams, runs[first_runs])
        if n >= settings.min:
            layers.append(layer)
        elif keep_short_runs:
            layers.append(without(_all_but(runs[:-1][lengths_of(runs) == 1], len(grams)), layer))
    return Terms(Lexicon(tokens.table, tuple(pairs), separator), layers)


def _all_but(positions: Ints, size: int) -> Bools:
    mask = np.ones(size, bool)
    mask[positions] = False
    return mask
