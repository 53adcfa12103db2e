"""What a run did, for telling the user."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bowcli.matrix.fitting import Fit
from bowcli.matrix.rows import Rows, RowStream
from bowcli.matrix.tally import Tally


class Summary:
    def __init__(self, tally: Tally, fit: Fit) -> None:
        self.documents = tally.documents
        self.steps = fit.steps
        self.empty_rows = 0
        self.left_out = int(tally.stats.total.sum(where=fit.columns < 0))
        # Of the occurrences, where the terms were settled beforehand.
        self.unknown_share: float | None = None
        if not fit.steps and fit.model.vocabulary is not None:
            self.unknown_share = self.left_out / max(1, tally.occurrences)

    def watching(self, matrix: RowStream) -> RowStream:
        """The same matrix, whose empty rows are counted as it is consumed."""

        def pieces() -> Iterator[Rows]:
            for piece in matrix.pieces:
                self.empty_rows += int(np.count_nonzero(piece.indptr[1:] == piece.indptr[:-1]))
                yield piece

        return replace(matrix, pieces=pieces())
