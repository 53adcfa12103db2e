"""What every tokenizer gives, and what it tells the pipeline about itself."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from bowcli.arrays.arrow import Strings, concat, from_words, intern
from bowcli.arrays.ragged import Bools, Ints, Ragged, offsets_of
from bowcli.limits import MIB

# How often each notable thing happened, by a sentence in which {} stands for that number.
Remarks = Counter[str]


@dataclass(frozen=True)
class Tokens:
    """The tokens of some documents, in order."""

    table: Strings  # each token's text, which may stand here more than once
    stream: Ragged  # a row for each document, of places in `table`
    unwanted: Bools | None = None  # by place in `table`: the wrong part of speech, or punctuation
    runs: Ints | None = None  # offsets into the stream that no n-gram may cross; None means the documents'
    remarks: Remarks = field(default_factory=Counter)


class Tokenizer(ABC):
    separator = " "  # between the tokens of an n-gram
    may_hold_spaces = False  # if so, a token and an n-gram can be the same text
    needs_processes = False  # it holds the GIL for most of its work
    batch_bytes = 4 * MIB

    @abstractmethod
    def tokenize(self, texts: Strings) -> Tokens: ...

    def spelled(self, token: str) -> str:
        """A token from a user's list, as this tokenizer would write it."""
        return token


def intern_lists(lists: list[list[str]]) -> tuple[Strings, Ragged]:
    """A table of the distinct strings, and each list as places in it."""
    table, places = intern(from_words(list(chain.from_iterable(lists))))
    return table, Ragged(places, offsets_of(list(map(len, lists))))


def rejoined(batches: list[Tokens], offsets: Ints) -> Tokens:
    """The tokens of documents that were tokenized in pieces. `offsets` groups the pieces."""
    starts = offsets_of([len(batch.table) for batch in batches]).tolist()
    places = np.concatenate(
        [batch.stream.values + start for batch, start in zip(batches, starts, strict=False)]
    )
    lengths = np.concatenate([batch.stream.lengths for batch in batches])
    return Tokens(concat(batch.table for batch in batches), Ragged(places, offsets_of(lengths)[offsets]))
