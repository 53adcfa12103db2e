"""The finished matrix: each batch of counts moved to its columns, sorted and weighted."""

import numpy as np

from bowcli.arrays.ragged import Ints
from bowcli.matrix.fitting import Fit
from bowcli.matrix.rows import Rows, RowStream
from bowcli.matrix.tally import Tally
from bowcli.matrix.weighting import weigh
from bowcli.running.executors import in_threads
from bowcli.running.options import Jobs


def assemble(tally: Tally, fit: Fit, jobs: Jobs) -> RowStream:
    model, columns = fit.model, fit.columns
    options = model.settings.weighting
    if model.idf is not None and options.idf != "smooth":
        # An idf of 0 would store zeros.
        columns = np.where(model.idf[columns] > 0, columns, np.int32(-1))

    def finish(batch: tuple[Rows, Ints]) -> Rows:
        counts, ids = batch
        rows = counts.in_columns(columns.take(ids), model.width)
        weights = weigh(rows, model.idf, model.average_length, options)
        return rows._replace(data=weights.astype(model.dtype, copy=False))

    stored = int(tally.stats.df.sum(where=columns >= 0))
    pieces = in_threads(finish, tally.batches(), jobs)
    return RowStream((tally.documents, model.width), stored, model.dtype, pieces)
