"""The terms that mark each document, or each label."""

from collections.abc import Iterator
from itertools import chain

import pyarrow as pa

from bowcli.analysis.keywords import keyness
from bowcli.analysis.labels import Labels
from bowcli.analysis.ranking import Matches, top_by_row, with_idf
from bowcli.arrays.arrow import from_texts, take
from bowcli.arrays.ragged import Ints, row_blocks
from bowcli.arrays.tables import table_of
from bowcli.config.kinds import choice
from bowcli.errors import BowError, UsageError, option
from bowcli.store import layout
from bowcli.vectors import Vectors
from bowcli.verbs.arguments import POSITIVE, check, chosen_rows, labels_of

GROUPS = ("document", "label")


def keywords(vectors: Vectors, *, by: str, id: str | None, row: int | None, top: int) -> Iterator[pa.Table]:
    check("by", by, choice(*GROUPS))
    check("top", top, POSITIVE)
    vectors.require(*layout.DOCUMENT_KINDS)
    if by == "document":
        return _of_documents(vectors, chosen_rows(vectors, id, row), top)
    if id is not None or row is not None:
        raise UsageError(
            f"{option('by', 'label')} covers every row, "
            f"so it cannot go with {option('id')} or {option('row')}."
        )
    return iter([_of_labels(vectors, top)])


def _of_documents(vectors: Vectors, rows: Ints, top: int) -> Iterator[pa.Table]:
    terms, matrix = vectors.term_texts, vectors.matrix[rows]
    blocks = row_blocks(matrix.indptr, 1 << 18)
    matches = (top_by_row(with_idf(matrix[block], vectors.model), top, block.start) for block in blocks)
    for found in chain([Matches.none()], matches):
        yield table_of(
            {
                "row": rows[found.rows],
                "id": take(vectors.column("id"), rows[found.rows]),
                "rank": found.ranks,
                "term": take(terms, found.others),
                "score": found.scores,
            }
        )


def _of_labels(vectors: Vectors, top: int) -> pa.Table:
    terms, labels = vectors.term_texts, Labels.of(labels_of(vectors))
    if not vectors.settings.weighting.is_whole:
        raise UsageError(
            f"{vectors.name}: it holds weights, and keyness needs counts. "
            f"Make it with {option('weighting.scheme', 'count')}."
        )
    if len(labels.names) < 2:
        raise BowError(
            f"{vectors.name}: it has one label, and keyness compares a label with others. "
            f"Check {option('input.label_field')}."
        )
    found = top_by_row(keyness(vectors.matrix, labels), top)
    return table_of(
        {
            "label": take(from_texts(labels.names), found.rows),
            "rank": found.ranks,
            "term": take(terms, found.others),
            "score": found.scores,
        }
    )
