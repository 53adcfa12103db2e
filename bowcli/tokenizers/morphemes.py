"""What a Korean analyzer finds in some texts."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from bowcli.arrays.arrow import from_texts, intern, to_numpy
from bowcli.arrays.ragged import Bools, Ints, Ragged, without


class Morphemes(NamedTuple):
    forms: list[str]
    tags: list[str]  # one for each form
    stream: Ragged  # a row for each text, of places in `forms`

    def tagged(self, tags: frozenset[str]) -> Bools:
        """For each position in the stream, whether it has one of the tags."""
        return np.array([tag in tags for tag in self.tags], bool).take(self.stream.values)

    def has_next(self, positions: Ints) -> Bools:
        """Whether the same text goes on after each position."""
        return ~np.isin(positions + 1, self.stream.offsets)

    def rewritten(self, positions: Ints, forms: list[str]) -> "Morphemes":
        """With other forms at some positions in the stream. Their tags stay."""
        places = self.stream.values.copy()
        tags = [self.tags[place] for place in places[positions].tolist()]
        places[positions] = np.arange(len(forms)) + len(self.forms)
        return Morphemes(self.forms + forms, self.tags + tags, Ragged(places, self.stream.offsets))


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


def from_slashed(analyses: list[str]) -> Morphemes:
    """From "form/TAG" for each morpheme, each followed by a tab."""
    pieces, stream = split_analyses(analyses)
    parts = [piece.rpartition("/") for piece in pieces]
    return Morphemes([form for form, _, _ in parts], [tag for _, _, tag in parts], stream)


def with_prefixes_joined(morphemes: Morphemes, nouns: frozenset[str]) -> Morphemes:
    """불 and 공정 become 불공정. Without its prefix a noun often means the opposite."""
    prefixes = np.flatnonzero(morphemes.tagged(frozenset(["XPN"])))
    places, is_noun = morphemes.stream.values, morphemes.tagged(nouns)
    joined = np.zeros(len(places), bool)
    words: dict[int, str] = {}  # by the noun's position
    noun = 0
    # From the right, so that a prefix can join a noun that already has one.
    for prefix in prefixes[morphemes.has_next(prefixes)][::-1].tolist():
        if is_noun[prefix + 1]:
            noun = prefix + 1
        elif not joined[prefix + 1]:
            continue
        words[noun] = morphemes.forms[places[prefix]] + words.get(noun, morphemes.forms[places[noun]])
        joined[prefix] = True
    morphemes = morphemes.rewritten(np.array(list(words), np.int64), list(words.values()))
    return morphemes._replace(stream=without(joined, morphemes.stream))
