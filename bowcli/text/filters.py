"""What happens to tokens before they make terms: stopwords, then `pos` and `min_length`, then stems."""

import unicodedata
from enum import Enum

import numpy as np
import pyarrow.compute as pc

from bowcli.arrays.arrow import Strings, byte_lengths, from_words, intern, take, to_arrow, to_numpy
from bowcli.arrays.ragged import Bools, Ragged, offsets_without, without
from bowcli.config.settings import Settings
from bowcli.text.normalizing import Normalizer
from bowcli.text.stopwords import Entry, WordList
from bowcli.text.tokenizers.base import Tokenizer, Tokens
from bowcli.text.tokenizers.regex import WordRule

# Scripts in which one character can be a whole word, as Unicode's names for them start.
_ONE_CHARACTER_WORDS = ("HANGUL", "CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH", "IDEOGRAPHIC")


class EmptiedBy(Enum):
    """The steps that can leave no terms, in order, each with what to tell the user."""

    TOKENIZER = "the tokenizer found no tokens. Check --text-field, --encoding and the tokenizer."
    STOPWORDS = "every token is a stopword. Use a shorter list, or stopwords.keep."
    POS = "every token is punctuation, or not in tokenizer.pos. Widen pos, or set keep_punctuation."
    MIN_LENGTH = "every token that is left is too short. Lower tokenizer.min_length."
    NGRAMS = "no document has enough tokens in a row for ngrams.min. Lower it with --ngrams."


class Filters:
    def __init__(self, settings: Settings, tokenizer: Tokenizer, normalizer: Normalizer) -> None:
        def entry(text: str) -> Entry:
            text = " ".join(normalizer(text).split())
            return (
                tuple(tokenizer.words_in(text))
                if isinstance(tokenizer, WordRule)
                else (tokenizer.spelled(text),)
            )

        self._stopwords = WordList(map(entry, settings.stopwords.words))
        self._kept_words = WordList(map(entry, settings.stopwords.keep))
        self._is_word_rule = isinstance(tokenizer, WordRule)
        self._min_length = settings.tokenizer.min_length
        self._stem = settings.tokenizer.stem
        self._stopwords_break_runs = not settings.ngrams.across_stopwords

    def apply(self, tokens: Tokens) -> Tokens:
        """The tokens that are left, in a table that holds each text once."""
        places, offsets = tokens.stream
        unwanted = self._too_short(tokens.table)
        if tokens.unwanted is not None:
            unwanted |= tokens.unwanted
        table, distinct_places = intern(self._stemmed(tokens.table.filter(to_arrow(~unwanted))))
        renumbered = np.full(len(unwanted), -1, np.int32)
        renumbered[~unwanted] = distinct_places
        places = renumbered.take(places)
        dropped, runs = places < 0, tokens.runs
        if self._stopwords:
            stopped = self._stopped(tokens)
            dropped |= stopped
            if self._stopwords_break_runs:
                runs = np.sort(np.append(offsets, np.flatnonzero(stopped)))
        if runs is not None:
            runs = offsets_without(dropped, runs)
        return Tokens(table, without(dropped, Ragged(places, offsets)), runs=runs)

    def emptied_by(self, tokens: Tokens) -> EmptiedBy:
        """Which step left nothing of `tokens`, given that they make no terms."""
        places = tokens.stream.values
        left = np.ones(len(places), bool)
        for step, dropped in (
            (EmptiedBy.TOKENIZER, False),
            (EmptiedBy.STOPWORDS, bool(self._stopwords) and self._stopped(tokens)),
            (EmptiedBy.POS, tokens.unwanted is not None and tokens.unwanted[places]),
            (EmptiedBy.MIN_LENGTH, self._too_short(tokens.table)[places]),
        ):
            if not (left := left & np.logical_not(dropped)).any():
                return step
        return EmptiedBy.NGRAMS

    def _stopped(self, tokens: Tokens) -> Bools:
        stopped = self._stopwords.covers(tokens)
        return stopped & ~self._kept_words.covers(tokens) if self._kept_words else stopped

    def _too_short(self, table: Strings) -> Bools:
        lengths = to_numpy(pc.utf8_length(table))
        if self._min_length or not self._is_word_rule:
            return lengths < (self._min_length or 1)
        short: Bools = lengths < 2
        wide = np.flatnonzero(short & (byte_lengths(table) > 2))
        names = (unicodedata.name(character, "") for character in take(table, wide).to_pylist())
        short[wide] = [not name.startswith(_ONE_CHARACTER_WORDS) for name in names]
        return short

    def _stemmed(self, table: Strings) -> Strings:
        if not self._stem:
            return table
        import Stemmer

        words = table.to_pylist()
        # A stemmer serves one thread only, and its cache is no use for words that are all different.
        stems = Stemmer.Stemmer(self._stem, 0).stemWords(words)
        return from_words([stem or word for stem, word in zip(stems, words, strict=True)])
