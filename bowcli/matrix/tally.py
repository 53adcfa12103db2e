"""The counts of a whole corpus, gathered from batches that each numbered their terms their own way."""

from collections.abc import Iterator

import numpy as np

from bowcli.arrays.arrow import from_texts
from bowcli.arrays.ragged import Ints
from bowcli.matrix.counting import NEVER, Counted, TermStats
from bowcli.matrix.rows import Rows
from bowcli.running.options import RunOptions
from bowcli.running.spool import Spool
from bowcli.terms.lexicon import Lexicon, Renumbering, union

# About what a term costs while it waits to be merged, the merge included.
_BYTES_A_WAITING_TERM = 64


class Tally:
    """Call `add` for each batch in order, then `settle`. Memory follows the distinct terms."""

    def __init__(self, run: RunOptions) -> None:
        self.lexicon = Lexicon(from_texts([]))
        self.stats = TermStats(*np.zeros((3, 0), np.int64))
        self.documents = self.occurrences = 0
        self._waiting: list[tuple[Lexicon, TermStats]] = []
        self._waiting_terms = 0
        self._most_waiting = run.memory_bytes // _BYTES_A_WAITING_TERM
        self._rows = Spool[Rows](run.memory_bytes // 3, run.scratch)
        self._renumberings = Spool[Renumbering](run.memory_bytes // 8, run.scratch)

    def add(self, batch: Counted) -> None:
        stats = batch.stats
        if stats.first is not None:
            stats = stats._replace(first=np.where(stats.df > 0, stats.first + self.occurrences, NEVER))
        self.documents += len(batch.rows.indptr) - 1
        self.occurrences += int(stats.total.sum())
        self._rows.append(batch.rows, batch.rows.nbytes)
        self._waiting.append((batch.lexicon, stats))
        self._waiting_terms += len(batch.lexicon) + 64
        # Each merge hashes the known terms again, so it waits until the new ones outnumber them.
        if self._waiting_terms > max(self._most_waiting, 2 * len(self.lexicon)):
            self.settle()

    def settle(self) -> None:
        """Give the waiting batches' terms their ids in the corpus's lexicon."""
        if not self._waiting:
            return
        known = [(self.lexicon, self.stats)] if len(self.lexicon) else []
        pieces, self._waiting, self._waiting_terms = known + self._waiting, [], 0
        self.lexicon, renumberings = union([lexicon for lexicon, _ in pieces])
        size = len(self.lexicon)
        df, total = np.zeros(size, np.int64), np.zeros(size, np.int64)
        first = None if pieces[-1][1].first is None else np.full(size, NEVER)
        for (_, stats), renumbering in zip(pieces, renumberings, strict=True):
            ids = self.lexicon.ids_of(renumbering)
            np.add.at(df, ids, stats.df.astype(np.int64))
            np.add.at(total, ids, stats.total.astype(np.int64))
            if first is not None and stats.first is not None:
                np.minimum.at(first, ids, stats.first)
        self.stats = TermStats(df, total, first)
        for renumbering in renumberings[len(known) :]:
            self._renumberings.append([level.copy() for level in renumbering], sum(map(len, renumbering)) * 4)

    def batches(self) -> Iterator[tuple[Rows, Ints]]:
        """Each batch's rows, and the corpus's id for each of the batch's terms."""
        for rows, renumbering in zip(self._rows, self._renumberings, strict=True):
            yield rows, self.lexicon.ids_of(renumbering)
