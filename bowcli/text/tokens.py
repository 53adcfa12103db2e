"""The tokens of some texts: what a tokenizer gives, and what each token filter takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from bowcli.arrays.arrow import Strings, concat, from_texts, from_words, intern, places_in, take
from bowcli.arrays.ragged import Bools, Ints, Ragged, offsets_of, offsets_without, without


@dataclass(frozen=True)
class Tokens:
    """
    >>> tokens = Tokens.of([["the", "ant"], ["ant"]])
    >>> tokens.table.to_pylist(), tokens.stream.tolist()
    (['the', 'ant'], [[0, 1], [1]])
    >>> tokens.dropping(np.array([True, False])).tolist()
    [['ant'], ['ant']]
    """

    table: Strings  # each token's text, which may stand here more than once
    stream: Ragged  # a row for each text, of places in `table`
    tags: Strings | None = None  # by place in `table`, from a Korean analyzer
    dropped: Bools | None = None  # by place in `table`. They stay in the stream until the filters are done.
    runs: Ints | None = None  # offsets into the stream that no n-gram may cross; None means the texts'
    # How often something notable happened in each text, by a sentence in which {} stands for the sum.
    remarks: Mapping[str, Ints] = field(default_factory=dict)

    @staticmethod
    def of(lists: list[list[str]]) -> "Tokens":
        table, places = intern(from_words(list(chain.from_iterable(lists))))
        return Tokens(table, Ragged(places, offsets_of(list(map(len, lists)))))

    def tolist(self) -> list[list[str]]:
        table, dropped = self.table.to_pylist(), self.is_dropped
        return [[table[place] for place in row if not dropped[place]] for row in self.stream.tolist()]

    @property
    def is_dropped(self) -> Bools:
        return np.zeros(len(self.table), bool) if self.dropped is None else self.dropped

    @property
    def is_empty(self) -> bool:
        return bool(self.is_dropped[self.stream.values].all())

    def tagged(self, tags: frozenset[str]) -> Bools:
        """For each place in the table, whether it has one of the tags."""
        return places_in(self.tags, from_texts(list(tags))) >= 0

    def has_next(self, positions: Ints) -> Bools:
        """Whether the same text goes on after each position in the stream."""
        return ~np.isin(positions + 1, self.stream.offsets)

    def dropping(self, places: Bools) -> "Tokens":
        """Less some tokens of the table, wherever they stand. The stream is not touched, so this is quick."""
        return replace(self, dropped=self.is_dropped | places)

    def without(self, positions: Bools) -> "Tokens":
        """Less some positions in the stream."""
        runs = None if self.runs is None else offsets_without(positions, self.runs)
        return replace(self, stream=without(positions, self.stream), runs=runs)

    def rewritten(self, positions: Ints, texts: list[str]) -> "Tokens":
        """With other texts at some positions in the stream. Each keeps the old token's tag."""
        places, old = self.stream.values.copy(), self.stream.values[positions]
        places[positions] = np.arange(len(texts)) + len(self.table)
        return replace(
            self,
            table=concat([self.table, from_texts(texts)]),
            stream=Ragged(places, self.stream.offsets),
            tags=None if self.tags is None else concat([self.tags, take(self.tags, old)]),
            dropped=np.append(self.is_dropped, self.is_dropped[old]),
        )
