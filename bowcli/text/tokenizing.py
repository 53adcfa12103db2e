"""Normalizing, then tokenizing: of each whole text, or of each distinct word where that gives the same."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from bowcli.arrays.arrow import Strings, byte_lengths, concat, take, to_arrow, to_mask, to_utf8
from bowcli.arrays.ragged import Bools, Ints, Ragged, expand, offsets_of, row_blocks, row_sums
from bowcli.errors import option
from bowcli.running.executors import in_threads
from bowcli.running.options import Jobs
from bowcli.text.normalizing import Normalizer, sees_neighbours
from bowcli.text.step import Step
from bowcli.text.tokenizers.base import Tokenizer
from bowcli.text.tokens import Tokens
from bowcli.text.words import as_lines, byte_map, cut_at_spaces, split_words

_AT_WHITE_SPACE = byte_map(str.isspace)
_NO_TOKENS = (
    "the tokenizer found no tokens. "
    f"Check {option('input.text_field')}, {option('input.encoding')} and the tokenizer."
)


class WholeText(Step[Strings, Tokens]):
    if_empty = _NO_TOKENS

    def __init__(self, normalizer: Normalizer, tokenizer: Tokenizer) -> None:
        self._normalizer, self._tokenizer = normalizer, tokenizer
        self.needs_processes = tokenizer.needs_processes

    def __call__(self, texts: Strings) -> Tokens:
        return self._tokenizer(list(map(self._normalizer, texts.to_pylist())))


class WordByWord(Step[Strings, Tokens]):
    """For a tokenizer that cannot see past white space, and so needs to meet each distinct word only once."""

    if_empty = _NO_TOKENS

    def __init__(self, normalizer: Normalizer, tokenizer: Tokenizer, jobs: Jobs) -> None:
        assert tokenizer.reach
        visible, self._whole_from = tokenizer.reach
        self._normalizer, self._tokenizer = normalizer, tokenizer
        self.needs_processes = tokenizer.needs_processes
        self._jobs = 1 if tokenizer.needs_processes else jobs
        self._at_punctuation = byte_map(lambda each: each not in visible, normalizer.settings.lowercase)

    def __call__(self, texts: Strings) -> Tokens:
        size = self._tokenizer.batch_bytes
        pieces, offsets = cut_at_spaces(texts, size)
        if len(pieces) == len(texts):
            return self._tokenize(texts)
        # A very long document takes less time and memory as several batches.
        batches = (pieces[rows] for rows in row_blocks(to_utf8(pieces)[1], size))
        return _rejoined(list(in_threads(self._tokenize, batches, self._jobs)), offsets)

    def _tokenize(self, texts: Strings) -> Tokens:
        words = split_words(texts, self._at_punctuation)
        # A settled word is its own token, and needs no Python at all.
        settled = np.zeros(len(words.distinct), bool)
        if self._whole_from:
            is_ascii = to_mask(pc.string_is_ascii(words.distinct))
            settled = is_ascii & (byte_lengths(words.distinct) >= self._whole_from)
        lines = as_lines(take(words.distinct, np.flatnonzero(~settled)))
        if not lines.isascii() and sees_neighbours(lines):
            words = split_words(texts, _AT_WHITE_SPACE)
            settled = np.zeros(len(words.distinct), bool)
            lines = as_lines(words.distinct)
        by_word = _with_settled(self._tokenizer(self._normalizer.words(lines)), words.distinct, settled)
        places, offsets = words.stream
        remarks = {
            remark: row_sums(times[places], offsets, np.int64) for remark, times in by_word.remarks.items()
        }
        return replace(by_word, stream=expand(words.stream, by_word.stream), remarks=remarks)


def _with_settled(found: Tokens, words: Strings, settled: Bools) -> Tokens:
    """A row for each word, given a row for each one that is not settled.

    >>> words = Tokens.of([["ant", "é-é", "bee"]]).table
    >>> _with_settled(Tokens.of([["é", "é"]]), words, np.array([True, False, True])).tolist()
    [['ant'], ['é', 'é'], ['bee']]
    """
    if not settled.any():
        return found
    own = words.filter(to_arrow(settled))
    sizes = np.ones(len(settled), np.int64)
    sizes[~settled] = found.stream.lengths
    is_own = settled.repeat(sizes)
    places = np.empty(len(is_own), np.int32)
    places[is_own], places[~is_own] = np.arange(len(own)), found.stream.values + len(own)
    return Tokens(concat([own, found.table]), Ragged(places, offsets_of(sizes)))


def _rejoined(batches: list[Tokens], offsets: Ints) -> Tokens:
    """The tokens of texts that were tokenized in pieces. `offsets` groups the pieces."""
    starts = offsets_of([len(batch.table) for batch in batches]).tolist()
    places = np.concatenate(
        [batch.stream.values + start for batch, start in zip(batches, starts, strict=False)]
    )
    lengths = np.concatenate([batch.stream.lengths for batch in batches])
    remarks = {
        remark: row_sums(np.concatenate([batch.remarks[remark] for batch in batches]), offsets, np.int64)
        for remark in batches[0].remarks
    }
    return Tokens(
        concat(batch.table for batch in batches),
        Ragged(places, offsets_of(lengths)[offsets]),
        None if batches[0].tags is None else concat(batch.tags for batch in batches),
        None if batches[0].surfaces is None else concat(batch.surfaces for batch in batches),
        remarks=remarks,
    )
