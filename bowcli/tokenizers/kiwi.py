"""Kiwi, through kiwipiepy. It runs its own threads."""

import threading
from functools import cached_property
from typing import Any

from bowcli.config import settings
from bowcli.errors import import_extra
from bowcli.tokenizers.korean import Analysis, KoreanTokenizer
from bowcli.tokenizers.normalizer import Normalizer


class Kiwi(KoreanTokenizer):
    may_hold_spaces = True  # its dictionary has names of several words

    def __init__(self, options: settings.Tokenizer, normalizer: Normalizer, jobs: int) -> None:
        super().__init__(options, normalizer)
        self._library = import_extra("kiwipiepy", "kiwi", ". Or choose --tokenizer mecab or okt.")
        self._jobs = jobs
        self._lock = threading.Lock()

    @cached_property
    def _kiwi(self) -> Any:
        kiwi = self._library.Kiwi(num_workers=self._jobs)
        for word in self.user_words:
            kiwi.add_user_word(word, "NNP")
        return kiwi

    def analyze(self, texts: list[str]) -> list[Analysis]:
        with self._lock:
            results = self._kiwi.tokenize(texts, typos="basic" if self.options.fix_spelling else None)
            if self.options.lemmatize:
                return ["".join([f"{token.lemma}/{token.tag}\t" for token in tokens]) for tokens in results]
            if not self.options.pos:  # the tags would take longer to fetch than the forms
                return ["/\t".join([token.form for token in tokens]) + "/\t" for tokens in results]
            return ["".join([f"{token.tagged_form}\t" for token in tokens]) for tokens in results]

    def read_morpheme(self, morpheme: str) -> tuple[str, str]:
        form, tag = super().read_morpheme(morpheme)
        return form, tag.partition("-")[0]  # VV-I is an irregular VV
