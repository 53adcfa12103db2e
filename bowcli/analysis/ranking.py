"""The one top-k, and the blocks of dot products that it is usually taken from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from bowcli.arrays.ragged import Bools, Floats, Ints, lengths_of, offsets_of, row_blocks, row_sums
from bowcli.config.settings import Weighting
from bowcli.matrix.rows import Rows
from bowcli.matrix.weighting import weigh
from bowcli.running.executors import in_threads

# Scores that differ by less than this differ by rounding alone.
_DECIMALS = 12
# The multiplications in one block, which bound the size of its result.
_WORK_A_BLOCK = 1 << 21


class Matches(NamedTuple):
    rows: Ints
    others: Ints
    scores: Floats

    def where(self, chosen: Ints | Bools) -> "Matches":
        return Matches(self.rows[chosen], self.others[chosen], self.scores[chosen])

    @property
    def ranks(self) -> Ints:
        """From 1 within each row. The matches are in row order."""
        return np.arange(1, len(self.rows) + 1) - self.rows.searchsorted(self.rows)


def top_by_row(scores: csr_matrix, top: int, first_row: int = 0) -> Matches:
    """Each row's highest positive scores, best first. Ties go to the earlier column."""
    lengths = lengths_of(scores.indptr)
    floors = np.zeros(len(lengths))
    # Sorting is slow, so long rows first lose all that is under their k-th best.
    for row in np.flatnonzero(lengths > 2 * top + 16):
        values = scores.data[scores.indptr[row] : scores.indptr[row + 1]]
        floors[row] = max(0, np.partition(values, -top)[-top] - 10.0**-_DECIMALS)
    places = np.flatnonzero(scores.data > floors.repeat(lengths))
    rows = scores.indptr.searchsorted(places, "right") - 1 + first_row
    return ranked(Matches(rows, scores.indices[places], scores.data[places].astype(np.float64)), top)


def ranked(found: Matches, top: int) -> Matches:
    found = found.where(np.lexsort((found.others, -found.scores.round(_DECIMALS), found.rows)))
    return found.where(found.ranks <= top)


def top_products(left: csr_matrix, postings: csr_matrix, top: int, jobs: int) -> Iterator[Matches]:
    """The top of each row of left @ postings, which is never held whole."""
    return in_threads(
        lambda block: top_by_row(left[block] @ postings, top, block.start),
        product_blocks(left, postings),
        jobs,
    )


def product_work(left: csr_matrix, postings: csr_matrix) -> Ints:
    """The multiplications that each row of left @ postings takes."""
    return row_sums(lengths_of(postings.indptr)[left.indices], left.indptr, np.int64)


def product_blocks(left: csr_matrix, postings: csr_matrix) -> Iterator[slice]:
    return row_blocks(offsets_of(product_work(left, postings) + 1), _WORK_A_BLOCK)


def reweighted(
    matrix: csr_matrix, options: Weighting, idf: Floats | None = None, average_length: float = 1
) -> csr_matrix:
    rows = Rows(matrix.data.astype(np.float64, copy=False), matrix.indices, matrix.indptr)
    return csr_matrix(
        (weigh(rows, idf, average_length, options), matrix.indices, matrix.indptr), matrix.shape
    )


def unit_rows(matrix: csr_matrix) -> csr_matrix:
    """Rows of length 1, whose dot products are cosines."""
    return reweighted(matrix, Weighting(norm="l2"))
