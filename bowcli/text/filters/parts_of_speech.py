"""Filters that go by a Korean analyzer's tags."""

from dataclasses import replace

import numpy as np

from bowcli.text.step import TokenFilter
from bowcli.text.tokens import Tokens


class PartsOfSpeech(TokenFilter):
    if_empty = "no token has a tag that is in tokenizer.pos. Widen it."
    setting = "tokenizer.pos"

    def __init__(self, tags: frozenset[str], nouns: frozenset[str]) -> None:
        self._tags, self._keeps_nouns = tags, bool(tags & nouns)

    def __call__(self, tokens: Tokens) -> Tokens:
        if not self._keeps_nouns:  # a user word counts as a noun of any kind
            tokens = replace(tokens, user_words=None)
        return tokens.dropping(~tokens.tagged(self._tags))


class JoinPrefixes(TokenFilter):
    """불 and 공정 become 불공정. Without its prefix a noun often means the opposite."""

    def __init__(self, nouns: frozenset[str]) -> None:
        self._nouns = nouns

    def __call__(self, tokens: Tokens) -> Tokens:
        if not (is_prefix := tokens.tagged(frozenset(["XPN"]))).any():
            return tokens
        places, table = tokens.stream.values, tokens.table.to_pylist()
        prefixes, is_noun = np.flatnonzero(is_prefix[places]), tokens.tagged(self._nouns)[places]
        joined = np.zeros(len(places), bool)
        words: dict[int, str] = {}  # by the noun's position
        noun = 0
        # From the right, so that a prefix can join a noun that already has one.
        for prefix in prefixes[tokens.has_next(prefixes)][::-1].tolist():
            if is_noun[prefix + 1]:
                noun = prefix + 1
            elif not joined[prefix + 1]:
                continue
            words[noun] = table[places[prefix]] + words.get(noun, table[places[noun]])
            joined[prefix] = True
        return tokens.rewritten(np.array(list(words), np.int64), list(words.values())).without(joined)
