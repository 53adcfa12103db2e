"""Texts to distinct words, new words to the JVM, and their tokens back into place."""

import re
import threading
from dataclasses import replace
from functools import cached_property

import numpy as np

from bowcli.arrays.arrow import Strings
from bowcli.arrays.ragged import expand
from bowcli.config import settings
from bowcli.limits import MIB
from bowcli.running.cache import WordCache
from bowcli.running.options import RunOptions, workers
from bowcli.tokenizers.base import Tokens
from bowcli.tokenizers.korean import KoreanTokenizer, plain_spaces
from bowcli.tokenizers.morphemes import Morphemes, from_slashed
from bowcli.tokenizers.normalizer import Normalizer
from bowcli.tokenizers.okt.client import Server
from bowcli.tokenizers.versions import package_versions
from bowcli.tokenizers.words import as_lines, byte_map, split_words

_AT_BLANKS = byte_map(lambda character: plain_spaces(character) == " ")
# Okt's time grows with the square of a run of Hangul, and with the cube of one such as a.a.a.
_LONGEST_HANGUL, _LONGEST_OTHER = 400, 2000
_TOO_LONG = (
    re.compile(f"[가-힣]{{{_LONGEST_HANGUL}}}(?=[가-힣])"),
    re.compile(rf"\S{{{_LONGEST_OTHER}}}(?=\S)"),
)
_CUT = "Cuts made in very long unspaced text, to keep Okt's time linear: {}."
# Okt reads a word such as 좋다!!최고 run by run, so its runs can share the analysis of other words' runs.
_PLAIN, _RUNS = re.compile("[가-힣.,!?~]+"), re.compile("[가-힣]+|[^가-힣]+")
_WORDS_A_REQUEST = 20_000


class Okt(KoreanTokenizer):
    batch_bytes = 4 * MIB

    def __init__(self, options: settings.Tokenizer, normalizer: Normalizer, run: RunOptions) -> None:
        super().__init__(options, normalizer)
        self._request = {"norm": options.fix_spelling, "stem": options.lemmatize, "nouns": self.user_words}
        self._server = Server(self._request, workers(run.jobs))
        self._on_disk = run.cache
        self._lock = threading.Lock()

    @cached_property
    def _cache(self) -> WordCache:
        return WordCache({"okt": package_versions("okt"), **self._request} if self._on_disk else None)

    def tokenize(self, texts: Strings) -> Tokens:
        words = split_words(texts, _AT_BLANKS)
        normalized = self.normalizer.words(as_lines(words.distinct))
        clean = [word if word.isprintable() else plain_spaces(word) for word in normalized]
        cuts = 0
        if max(map(len, clean), default=0) > _LONGEST_HANGUL:
            cut = [_cut(word) if len(word) > _LONGEST_HANGUL else word for word in clean]
            added = np.array([len(after) - len(before) for before, after in zip(clean, cut, strict=True)])
            clean, cuts = cut, int(added[words.stream.values].sum())
        by_word = self.tokens_of(self.analyze(clean))
        if cuts:
            by_word.remarks[_CUT] = cuts
        return replace(by_word, stream=expand(words.stream, by_word.stream))

    def analyze(self, texts: list[str]) -> Morphemes:
        # One batch at a time, on every core, so that no two batches analyze the same new word.
        with self._lock:
            known = self._cache.words
            analyses = list(map(known.get, texts))
            new = list(
                dict.fromkeys(word for word, found in zip(texts, analyses, strict=True) if found is None)
            )
            for start in range(0, len(new), _WORDS_A_REQUEST):
                self._learn(new[start : start + _WORDS_A_REQUEST])
        return from_slashed(list(map(known.__getitem__, texts)))

    def _learn(self, words: list[str]) -> None:
        known = self._cache.words
        pieces = {word: _RUNS.findall(word) if _PLAIN.fullmatch(word) else word.split() for word in words}
        unknown = list(
            dict.fromkeys(piece for each in pieces.values() for piece in each if piece not in known)
        )
        learned = dict(zip(unknown, self._server.analyze(unknown) if unknown else [], strict=True))
        for word, each in pieces.items():
            learned[word] = "".join(learned[piece] if piece in learned else known[piece] for piece in each)
        self._cache.add(learned)


def _cut(word: str) -> str:
    for too_long in _TOO_LONG:
        word = too_long.sub(r"\g<0> ", word)
    return word
