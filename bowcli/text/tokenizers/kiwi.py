"""Kiwi, through kiwipiepy. It runs its own threads."""

from functools import partial
from typing import Any

from bowcli.config import settings
from bowcli.errors import import_extra, option
from bowcli.running.forks import OnePerProcess
from bowcli.running.options import Jobs, workers
from bowcli.text.normalizing import Normalizer
from bowcli.text.tokenizers.korean import KoreanTokenizer
from bowcli.text.tokenizers.morphemes import Morphemes, split_analyses

# Kiwi writes the ending of 예쁜 as the final consonant U+11AB, and people type it as the letter ㄴ.
_AS_TYPED = dict(enumerate("ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ", 0x11A8))


class Kiwi(KoreanTokenizer):
    may_hold_spaces = True  # its dictionary has names of several words

    def __init__(self, options: settings.TokenizerSettings, normalizer: Normalizer, jobs: Jobs) -> None:
        super().__init__(options, normalizer)
        library = import_extra(
            "kiwipiepy", "kiwi", f". Or choose {option('tokenizer.type', 'mecab')} or okt."
        )
        self._kiwi = OnePerProcess(partial(_load, library, self.user_words, jobs))

    def analyze(self, texts: list[str]) -> Morphemes:
        with self._kiwi.borrowed() as kiwi:
            results = kiwi.tokenize(texts, typos="basic" if self.options.fix_spelling else None)
            pieces, stream = split_analyses(list(map(self._slashed, results)))
        parts = [piece.rpartition("/") for piece in pieces]
        tags = [tag.partition("-")[0] for _, _, tag in parts]  # VV-I is an irregular VV
        return Morphemes.of([self.spelled(form) for form, _, _ in parts], tags, stream)

    def spelled(self, token: str) -> str:
        return token.translate(_AS_TYPED)

    def _slashed(self, tokens: list[Any]) -> str:
        if self.options.lemmatize:
            return "".join([f"{token.lemma}/{token.tag}\t" for token in tokens])
        if not self.options.pos:  # the tags would take longer to fetch than the forms
            return "/\t".join([token.form for token in tokens]) + "/\t"
        return "".join([f"{token.tagged_form}\t" for token in tokens])


def _load(library: Any, user_words: tuple[str, ...], jobs: Jobs) -> Any:
    kiwi = library.Kiwi(num_workers=workers(jobs))
    for word in user_words:
        kiwi.add_user_word(word, "NNP")
    return kiwi
