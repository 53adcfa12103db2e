"""Each character a token, for character n-grams."""

from dataclasses import replace

import numpy as np

from bowcli.arrays.arrow import from_words, intern, places_in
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
        texts = list(map(_each_word_padded, texts)) if self._within_words else texts
        codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.int32)
        numbers = np.bincount(codes)
        used = np.flatnonzero(numbers)
        characters = [" " if each.isspace() else each for each in map(chr, used.tolist())]
        table, numbers[used] = intern(from_words(characters))
        places, offsets = numbers.astype(np.int32).take(codes), offsets_of(list(map(len, texts)))
        tokens = Tokens(table, Ragged(places, offsets), is_distinct=True)
        is_space = places == places_in(from_words([" "]), table)[0]
        if self._within_words:
            # Spaces now come in pairs, and the first of each pair opens a word.
            return replace(tokens, runs=np.append(np.flatnonzero(is_space)[::2], len(codes)))
        follows_space = np.append(False, is_space)
        follows_space[offsets] = False
        return tokens.without(is_space & follows_space[:-1])


def _each_word_padded(text: str) -> str:
    words = text.split()
    return f" {'  '.join(words)} " if words else ""
