"""What a Korean analyzer finds in some texts."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from bowcli.arrays.arrow import Strings, concat, from_texts, from_words, intern, places_in, take, to_numpy
from bowcli.arrays.ragged import Bools, Ints, Ragged, without


class Morphemes(NamedTuple):
    forms: Strings
    tags: Strings  # one for each form
    stream: Ragged  # a row for each text, of places in `forms`

    @staticmethod
    def of(forms: list[str], tags: list[str], stream: Ragged) -> "Morphemes":
        return Morphemes(from_words(forms), from_words(tags), stream)

    def tagged(self, tags: frozenset[str]) -> Bools:
        """For each form, whether it has one of the tags."""
        return places_in(self.tags, from_texts(list(tags))) >= 0

    def has_next(self, positions: Ints) -> Bools:
        """Whether the same text goes on after each position."""
        return ~np.isin(positions + 1, self.stream.offsets)

    def rewritten(self, positions: Ints, forms: list[str]) -> "Morphemes":
        """With other forms at some positions in the stream. Their tags stay."""
        places = self.stream.values.copy()
        tags = concat([self.tags, take(self.tags, places[positions])])
        places[positions] = np.arange(len(forms)) + len(self.forms)
        return Morphemes(concat([self.forms, from_texts(forms)]), tags, Ragged(places, self.stream.offsets))


def split_analyses(analyses: list[str]) -> tuple[list[str], Ragged]:
    r"""The distinct pieces between tabs, and each analysis as places among them.

    >>> pieces, stream = split_analyses(["a\tb\t", "", "b\t"])
    >>> pieces, stream.values.tolist(), stream.offsets.tolist()
    (['a', 'b', ''], [0, 1, 1], [0, 2, 2, 3])
    """
    split = pc.split_pattern(from_texts(analyses), "\t")
    distinct, places = intern(split.values)
    pieces = distinct.to_pylist()
    is_empty = np.array([not piece for piece in pieces], bool)
    return pieces, without(is_empty[places], Ragged(places, to_numpy(split.offsets).astype(np.int64)))


def with_prefixes_joined(morphemes: Morphemes, nouns: frozenset[str]) -> Morphemes:
    """불 and 공정 become 불공정. Without its prefix a noun often means the opposite."""
    places, forms = morphemes.stream.values, morphemes.forms.to_pylist()
    prefixes, is_noun = (
        np.flatnonzero(morphemes.tagged(frozenset(["XPN"]))[places]),
        morphemes.tagged(nouns)[places],
    )
    joined = np.zeros(len(places), bool)
    words: dict[int, str] = {}  # by the noun's position
    noun = 0
    # From the right, so that a prefix can join a noun that already has one.
    for prefix in prefixes[morphemes.has_next(prefixes)][::-1].tolist():
        if is_noun[prefix + 1]:
            noun = prefix + 1
        elif not joined[prefix + 1]:
            continue
        words[noun] = forms[places[prefix]] + words.get(noun, forms[places[noun]])
        joined[prefix] = True
    morphemes = morphemes.rewritten(np.array(list(words), np.int64), list(words.values()))
    return morphemes._replace(stream=without(joined, morphemes.stream))
