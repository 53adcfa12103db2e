"""What the Korean analyzers share: clean input, and the choice of which morphemes to keep."""

import re
from abc import abstractmethod
from collections import Counter
from functools import cached_property
from itertools import pairwise

import numpy as np

from bowcli.arrays.arrow import Strings, matching, take
from bowcli.arrays.ragged import without
from bowcli.config import settings
from bowcli.config.tagsets import tags_for
from bowcli.errors import listed
from bowcli.limits import MIB
from bowcli.text.normalizing import Normalizer
from bowcli.text.tokenizers.base import Remarks, Tokenizer, Tokens
from bowcli.text.tokenizers.morphemes import Morphemes, with_prefixes_joined

# White space and control characters, with the zero-width spaces. The analyzers mishandle all but U+0020.
_BLANKS_BUT_LINE_FEED = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]"
)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


class KoreanTokenizer(Tokenizer):
    batch_bytes = MIB

    def __init__(self, options: settings.TokenizerSettings, normalizer: Normalizer) -> None:
        self.options = options
        self.normalizer = normalizer
        self.user_words = tuple(self.clean(word) for word in options.user_words or ())
        self._tags = tags_for(options.type, options.pos) if options.pos else None
        self._wants_nouns = "noun" in map(str.lower, options.pos or ())

    @abstractmethod
    def analyze(self, texts: list[str]) -> Morphemes:
        """Analyze texts that are already clean."""

    def clean(self, text: str) -> str:
        return plain_spaces(self.normalizer(text))

    def tokenize(self, texts: Strings) -> Tokens:
        morphemes = self.analyze(list(map(self.clean, texts.to_pylist())))
        if self._wants_nouns:
            morphemes = with_prefixes_joined(morphemes, tags_for(self.options.type, ("noun",)))
        return self.tokens_of(morphemes)

    def tokens_of(self, morphemes: Morphemes) -> Tokens:
        forms, _, stream = morphemes
        unwanted = np.zeros(len(forms), bool) if self._tags is None else ~morphemes.tagged(self._tags)
        is_blank = np.zeros(len(forms), bool)
        # Arrow's Unicode is not Python's, so it settles only the plain cases.
        odd = matching(forms, "^[^가-힣0-9A-Za-z]*$")
        odd_forms = take(forms, odd).to_pylist()
        is_blank[odd] = [not form.strip() for form in odd_forms]
        if not self.options.keep_punctuation:
            unwanted[odd] |= np.array([not _LETTER_OR_DIGIT.search(form) for form in odd_forms], bool)
        stream = without(is_blank[stream.values], stream)
        return Tokens(forms, stream, unwanted, remarks=self._user_word_remarks.copy())

    @cached_property
    def _user_word_remarks(self) -> Remarks:
        words = self.user_words
        if not words:
            return Counter()
        # A noun must hold both alone and before a particle.
        forms, _, (places, offsets) = self.analyze([*words, *(f"{word}에서" for word in words)])
        firsts = [forms[places[start]].as_py() if start < stop else "" for start, stop in pairwise(offsets)]
        split = [word for word, first in zip(words * 2, firsts, strict=True) if first != word]
        names = listed(dict.fromkeys(split))
        return Counter([f"{self.options.type} cannot keep these user words whole: {names}."] if split else [])


def plain_spaces(text: str) -> str:
    return plain_spaces_in_lines(text).replace("\n", " ")


def plain_spaces_in_lines(lines: str) -> str:
    return _BLANKS_BUT_LINE_FEED.sub(" ", lines)
