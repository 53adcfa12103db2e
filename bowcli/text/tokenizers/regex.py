"""Tokens that a regular expression finds: the word rule, white space, and users' patterns."""

import re
import unicodedata
from dataclasses import replace

from bowcli.arrays.arrow import byte_lengths, from_words
from bowcli.limits import MIB
from bowcli.text.tokenizers.base import ASCII, Reach, Tokenizer
from bowcli.text.tokens import Tokens


class WordRule(Tokenizer):
    r"""A word starts with a \w character, and runs on through \w characters and combining marks."""

    reach = Reach(frozenset(re.findall(r"\w", ASCII)), whole_from=1, takes_letters=True)

    def __call__(self, texts: list[str]) -> Tokens:
        return Tokens.of(list(map(_word_pattern("".join(texts)).findall, texts)))

    def phrase(self, entry: str) -> str:
        return " ".join(_word_pattern(entry).findall(entry))


class WhiteSpace(Tokenizer):
    reach = Reach(frozenset(re.findall(r"\S", ASCII)), whole_from=1, takes_letters=True)

    def __call__(self, texts: list[str]) -> Tokens:
        return Tokens.of(list(map(str.split, texts)))


class UserPattern(Tokenizer):
    def __init__(self, pattern: str) -> None:
        from bowcli.text.tokenizers.reach import reach_of

        self._pattern, self.reach = re.compile(pattern), reach_of(pattern)
        # Any but the simplest pattern may backtrack for hours. `re` hears signals only in a main thread.
        self.needs_processes = not (self.reach and self.reach.whole_from)
        if not self.reach:
            self.may_hold_spaces, self.batch_bytes = True, 2 * MIB

    def __call__(self, texts: list[str]) -> Tokens:
        tokens = Tokens.of(list(map(self._pattern.findall, texts)))
        tokens = tokens.without((byte_lengths(tokens.table) == 0)[tokens.stream.values])
        if not self.may_hold_spaces:
            return tokens
        spaces = re.compile(r"\s+")
        return replace(
            tokens,
            table=from_words([spaces.sub(" ", token) for token in tokens.table.to_pylist()]),
            is_distinct=False,
        )


def _word_pattern(text: str) -> re.Pattern[str]:
    # re has no class for marks, and listing all of Unicode's takes longer than a small run.
    others = set(re.findall(r"[^\w\x00-\x7f]", text))
    marks = "".join(sorted(each for each in others if unicodedata.category(each).startswith("M")))
    return re.compile(rf"\w[\w{marks}]*")
