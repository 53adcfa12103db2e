"""Kiwi, through kiwipiepy. It runs its own threads."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from bowcli.arrays.arrow import from_words
from bowcli.config.settings import TokenizerSettings
from bowcli.errors import option
from bowcli.installing import import_extra
from bowcli.running.forks import OnePerProcess
from bowcli.running.options import Jobs, workers
from bowcli.text.tokenizers.base import Needs
from bowcli.text.tokenizers.hangul import FINALS
from bowcli.text.tokenizers.korean import (
    SPACE_TAG,
    KoreanTokenizer,
    plain_spaces,
    split_analyses,
    tagged_tokens,
)
from bowcli.text.tokens import Tokens

# Kiwi writes the ending of 예쁜 as the final consonant U+11AB, and people type it as the letter ㄴ.
_AS_TYPED = dict(enumerate(FINALS[1:], 0x11A8))


class Kiwi(KoreanTokenizer):
    may_hold_spaces = True  # its dictionary has names of several words

    def __init__(
        self, options: TokenizerSettings, user_words: tuple[str, ...], jobs: Jobs, needs: Needs
    ) -> None:
        super().__init__(options, needs, user_words)
        library = import_extra(
            "kiwipiepy", "kiwi", f". Or choose {option('tokenizer.type', 'mecab')} or okt."
        )
        self._kiwi = OnePerProcess(partial(_load, library, self.user_words, jobs))
        self._needs_tags = needs.tags

    def __call__(self, texts: list[str]) -> Tokens:
        typos = "basic" if self.options.fix_spelling else None
        with self._kiwi.borrowed() as kiwi:
            results = kiwi.tokenize(list(map(plain_spaces, texts)), typos=typos)
            pieces, stream = split_analyses(list(map(self._slashed, results)))
        parts = [piece.translate(_AS_TYPED).rpartition("/") for piece in pieces]
        tags = [tag.partition("-")[0] for _, _, tag in parts]  # VV-I is an irregular VV
        tokens = tagged_tokens([form.rpartition("\n")[2] for form, _, _ in parts], tags, stream)
        surfaces = [form.partition("\n")[0] for form, _, _ in parts] if self.options.lemmatize else None
        return tokens if surfaces is None else replace(tokens, surfaces=from_words(surfaces))

    def phrase(self, entry: str) -> str:
        return entry.translate(_AS_TYPED)

    def close(self) -> None:
        self._kiwi.close()

    def _slashed(self, tokens: list[Any]) -> str:
        """Write one text's tokens as form/tag, between tabs."""
        if self.options.lemmatize:
            pieces = [f"{token.form}\n{token.lemma}/{token.tag}" for token in tokens]
        elif self._needs_tags:
            pieces = [token.tagged_form for token in tokens]
        else:  # the tags would take longer to fetch than the forms
            pieces = [f"{token.form}/" for token in tokens]
        return "\t".join(_with_spaces(pieces, tokens) if self.keeps_spaces else pieces)


def _with_spaces(pieces: list[str], tokens: list[Any]) -> Iterator[str]:
    reached = 0
    for piece, token in zip(pieces, tokens, strict=True):
        start, end = token.span
        if start > reached:
            yield f" /{SPACE_TAG}"
        yield piece
        reached = max(reached, end)  # the morphemes of 했 share one syllable


def _load(library: Any, user_words: tuple[str, ...], jobs: Jobs) -> Any:
    kiwi = library.Kiwi(num_workers=workers(jobs))
    for word in user_words:
        kiwi.add_user_word(word, "NNP")
    return kiwi
