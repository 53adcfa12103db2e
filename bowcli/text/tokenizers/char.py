"""Each character a token, for character n-grams."""

import numpy as np

from bowcli.arrays.arrow import from_words, intern, to_arrow, to_numpy
from bowcli.arrays.ragged import Ragged, offsets_of
from bowcli.limits import MIB
from bowcli.text.tokenizers.base import Tokenizer
from bowcli.text.tokens import Tokens


class Characters(Tokenizer):
    separator = ""
    batch_bytes = MIB

    def __init__(self, within_words: bool) -> None:
        self._within_words = within_words

    def __call__(self, texts: list[str]) -> Tokens:
        spaced = _each_word_padded if self._within_words else _single_spaced
        documents = list(map(spaced, texts))
        codes = np.frombuffer("".join(documents).encode("utf-32-le"), np.int32)
        distinct, places = intern(to_arrow(codes))
        table = from_words(list(map(chr, to_numpy(distinct).tolist())))
        stream = Ragged(places, offsets_of(list(map(len, documents))))
        if not self._within_words:
            return Tokens(table, stream)
        # Spaces now come in pairs, and the first of each pair opens a word.
        return Tokens(table, stream, runs=np.append(np.flatnonzero(codes == ord(" "))[::2], len(codes)))


def _single_spaced(text: str) -> str:
    # The marks at both ends keep the space at a text's edge, which split would drop.
    return " ".join(f"^{text}$".split())[1:-1]


def _each_word_padded(text: str) -> str:
    words = text.split()
    return f" {'  '.join(words)} " if words else ""
