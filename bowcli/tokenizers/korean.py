"""What the Korean analyzers share: clean input, and the choice of which morphemes to keep."""

import re
from abc import abstractmethod
from collections import Counter
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from bowcli.arrays.arrow import Strings, from_texts, from_words, intern, to_numpy
from bowcli.arrays.ragged import Ragged, without
from bowcli.config import settings
from bowcli.config.tagsets import tags_for
from bowcli.errors import listed
from bowcli.limits import MIB
from bowcli.tokenizers.base import Remarks, Tokenizer, Tokens
from bowcli.tokenizers.normalizer import Normalizer

# White space and control characters, with the zero-width spaces. The analyzers mishandle all but U+0020.
_BLANKS = re.compile("[\x00-\x1f\x7f-\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")

# One text's analysis: "form/TAG" for each morpheme, each followed by a tab.
Analysis = str


class KoreanTokenizer(Tokenizer):
    batch_bytes = MIB

    def __init__(self, options: settings.Tokenizer, normalizer: Normalizer) -> None:
        self.options = options
        self.normalizer = normalizer
        self.user_words = tuple(self.clean(word) for word in options.user_words or ())
        self._tags = tags_for(options.type, options.pos) if options.pos else None

    @abstractmethod
    def analyze(self, texts: list[str]) -> list[Analysis]:
        """Analyze texts that are already clean."""

    def read_morpheme(self, morpheme: str) -> tuple[str, str]:
        form, _, tag = morpheme.rpartition("/")
        return form, tag

    def clean(self, text: str) -> str:
        return plain_spaces(self.normalizer(text))

    def tokenize(self, texts: Strings) -> Tokens:
        return self.tokens_of(self.analyze(list(map(self.clean, texts.to_pylist()))))

    def tokens_of(self, analyses: list[Analysis]) -> Tokens:
        """A row for each analysis."""
        split = pc.split_pattern(from_texts(analyses), "\t")
        distinct, places = intern(split.values)
        morphemes = list(map(self.read_morpheme, distinct.to_pylist()))
        stream = Ragged(places, to_numpy(split.offsets).astype(np.int64))
        empty = np.array([not form.strip() for form, _ in morphemes], bool)
        unwanted = np.array([not self._is_wanted(form, tag) for form, tag in morphemes], bool)
        table = from_words([form for form, _ in morphemes])
        return Tokens(table, without(empty[places], stream), unwanted, remarks=self._user_word_remarks.copy())

    def _is_wanted(self, form: str, tag: str) -> bool:
        if self._tags is not None and tag not in self._tags:
            return False
        return self.options.keep_punctuation or _LETTER_OR_DIGIT.search(form) is not None

    @cached_property
    def _user_word_remarks(self) -> Remarks:
        words = self.user_words
        if not words:
            return Counter()
        # A noun must hold both alone and before a particle.
        analyses = self.analyze([*words, *(f"{word}에서" for word in words)])
        firsts = [self.read_morpheme(analysis.partition("\t")[0])[0] for analysis in analyses]
        split = [word for word, first in zip(words * 2, firsts, strict=True) if first != word]
        names = listed(dict.fromkeys(split))
        return Counter([f"{self.options.type} cannot keep these user words whole: {names}."] if split else [])


def plain_spaces(text: str) -> str:
    return _BLANKS.sub(" ", text)
