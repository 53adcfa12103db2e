"""Tokens that a regular expression finds: the word rule, white space, and users' patterns."""

import re
import unicodedata

import numpy as np
import pyarrow.compute as pc

from bowcli.arrays.arrow import Strings, byte_lengths, concat, from_words, take, to_arrow, to_mask, to_utf8
from bowcli.arrays.ragged import Bools, Ragged, expand, offsets_of, row_blocks, without
from bowcli.limits import MIB
from bowcli.running.executors import in_threads
from bowcli.running.options import Jobs
from bowcli.text.normalizing import Normalizer, sees_neighbours
from bowcli.text.tokenizers.base import Tokenizer, Tokens, intern_lists, rejoined
from bowcli.text.tokenizers.reach import reach_of
from bowcli.text.words import Words, as_lines, byte_map, cut_at_spaces, split_words

_AT_WHITE_SPACE = byte_map(str.isspace)
_SPACES = re.compile(r"\s+")


class WordByWord(Tokenizer):
    """A pattern that cannot see past white space, and so needs to meet each distinct word only once."""

    def __init__(self, pattern: str, normalizer: Normalizer, jobs: Jobs) -> None:
        reach = reach_of(pattern)
        assert reach
        self._pattern = re.compile(pattern)
        self._normalizer, self._whole_from = normalizer, reach.whole_from
        # Any but the simplest pattern may backtrack for hours. `re` hears signals only in a main thread.
        self.needs_processes = not reach.whole_from
        self._jobs = 1 if self.needs_processes else jobs
        self._at_punctuation = byte_map(lambda each: each not in reach.visible, normalizer.settings.lowercase)

    def pattern_for(self, text: str) -> re.Pattern[str]:
        return self._pattern

    def tokenize(self, texts: Strings) -> Tokens:
        pieces, offsets = cut_at_spaces(texts, self.batch_bytes)
        if len(pieces) == len(texts):
            return self._tokenize(texts)
        # A very long document takes less time and memory as several batches.
        batches = (pieces[rows] for rows in row_blocks(to_utf8(pieces)[1], self.batch_bytes))
        return rejoined(list(in_threads(self._tokenize, batches, self._jobs)), offsets)

    def _tokenize(self, texts: Strings) -> Tokens:
        words = split_words(texts, self._at_punctuation)
        settled = np.zeros(len(words.distinct), bool)
        if self._whole_from:
            is_ascii = to_mask(pc.string_is_ascii(words.distinct))
            settled = is_ascii & (byte_lengths(words.distinct) >= self._whole_from)
        lines = as_lines(take(words.distinct, np.flatnonzero(~settled)))
        if not lines.isascii() and sees_neighbours(lines):
            words = split_words(texts, _AT_WHITE_SPACE)
            settled = np.zeros(len(words.distinct), bool)
            lines = as_lines(words.distinct)
        return self._tokens(words, settled, lines)

    def _tokens(self, words: Words, settled: Bools, lines: str) -> Tokens:
        """Settled words are their own tokens. `lines` holds the others."""
        unsettled = self._normalizer.words(lines)
        found, parts = intern_lists(list(map(self.pattern_for("".join(unsettled)).findall, unsettled)))
        own = words.distinct.filter(to_arrow(settled))
        table = concat([own, found])
        sizes = np.ones(len(settled), np.int64)
        sizes[~settled] = parts.lengths
        is_own = settled.repeat(sizes)
        places = np.empty(len(is_own), np.int32)
        places[is_own], places[~is_own] = np.arange(len(own)), parts.values + len(own)
        tokens_by_word = without(byte_lengths(table)[places] == 0, Ragged(places, offsets_of(sizes)))
        return Tokens(table, expand(words.stream, tokens_by_word))


class WordRule(WordByWord):
    r"""A word starts with a \w character, and runs on through \w characters and combining marks."""

    def __init__(self, normalizer: Normalizer, jobs: Jobs) -> None:
        super().__init__(r"\w+", normalizer, jobs)

    def pattern_for(self, text: str) -> re.Pattern[str]:
        # re has no class for marks, and listing all of Unicode's takes longer than a small run.
        others = set(re.findall(r"[^\w\x00-\x7f]", text))
        marks = "".join(sorted(each for each in others if unicodedata.category(each).startswith("M")))
        return re.compile(rf"\w[\w{marks}]*")

    def words_in(self, text: str) -> list[str]:
        """The words of one text that is already normalized."""
        return self.pattern_for(text).findall(text)


class WholeText(Tokenizer):
    """Any other pattern, matched against each whole document."""

    may_hold_spaces = True
    needs_processes = True
    batch_bytes = 2 * MIB

    def __init__(self, pattern: str, normalizer: Normalizer) -> None:
        self._pattern = re.compile(pattern)
        self._normalizer = normalizer

    def tokenize(self, texts: Strings) -> Tokens:
        documents = map(self._normalizer, texts.to_pylist())
        table, stream = intern_lists(list(map(self._pattern.findall, documents)))
        stream = without((byte_lengths(table) == 0)[stream.values], stream)
        return Tokens(from_words([_SPACES.sub(" ", token) for token in table.to_pylist()]), stream)


def for_pattern(pattern: str, normalizer: Normalizer, jobs: Jobs) -> Tokenizer:
    return WordByWord(pattern, normalizer, jobs) if reach_of(pattern) else WholeText(pattern, normalizer)
