"""How some vectors were made, and their top terms."""

import os
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_matrix, triu

from bowcli.analysis import plot as plotting
from bowcli.analysis.ranking import top_by_row
from bowcli.arrays.arrow import take
from bowcli.arrays.ragged import Ints, Numbers
from bowcli.arrays.tables import table_of
from bowcli.config.resolve import PathName
from bowcli.config.settings import DECLARED, plain
from bowcli.errors import UsageError, listed, option, printable, warn
from bowcli.matrix.weighting import formula
from bowcli.store import layout
from bowcli.store.staging import staged_file
from bowcli.vectors import Vectors
from bowcli.verbs.arguments import POSITIVE, check
from bowcli.version import VERSION

_SMALL_ROWS, _SMALL_COLUMNS = 30, 20
_MOST_BARS = 100
_MEASURES = {
    "count": "n, the times that two terms stand within the window",
    "pmi": "ln(n * total / (row_a * row_b))",
    "ppmi": "max(0, ln(n * total / (row_a * row_b)))",
}


class Description(NamedTuple):
    facts: dict[str, Any]
    tables: dict[str, pa.Table]

    def as_dict(self) -> dict[str, Any]:
        return self.facts | {name: table.to_pylist() for name, table in self.tables.items()}


def show(vectors: Vectors, *, top: int, plot: PathName | None) -> Description:
    check("top", top, POSITIVE)
    statistics = _own_statistics(vectors)
    measure = "count" if "count" in statistics else "df"
    if plot:
        _plot(vectors, statistics[measure], measure, min(top, _MOST_BARS), os.fspath(plot))
    columns = _largest(statistics[measure], top)
    is_hashed = vectors.model.vocabulary is None
    names = {"bucket": columns} if is_hashed else {"term": take(vectors.term_texts, columns)}
    tables = {"top_terms": table_of(names | {name: values[columns] for name, values in statistics.items()})}
    if vectors.kind == layout.COOCCURRENCE:
        tables["strongest_pairs"] = _strongest_pairs(vectors, top)
    return Description(_facts(vectors), tables)


def small_matrix(vectors: Vectors) -> pa.Table | None:
    """The whole matrix, if it would fit on a screen."""
    if not vectors.model.vocabulary or vectors.shape[0] > _SMALL_ROWS or vectors.shape[1] > _SMALL_COLUMNS:
        return None
    # No term is empty, so no term can take the heading of the ids.
    by_term = zip(vectors.term_texts.to_pylist(), vectors.matrix.toarray().T, strict=True)
    return table_of({"": vectors.column("id")} | dict(by_term))


def _facts(vectors: Vectors) -> dict[str, Any]:
    settings, (rows, columns) = vectors.settings, vectors.shape
    is_pairs = vectors.kind == layout.COOCCURRENCE
    return {
        "kind": vectors.kind,
        "shape": [rows, columns],
        "stored": vectors.stored,
        "sparsity": 1 - vectors.stored / max(1, rows * columns),
        "formula": _MEASURES[settings.cooccur.measure] if is_pairs else formula(settings.weighting),
        "versions": vectors.reader.versions if vectors.reader else {"bow": VERSION, **vectors.model.versions},
        "settings": {
            key: plain(settings.value(key))
            for key, each in DECLARED.items()
            if settings.value(key) != each.default
        },
    }


def _own_statistics(vectors: Vectors) -> dict[str, Ints]:
    """Each column's df and count in the documents that are here. Weights do not tell the count."""
    model, weighting = vectors.model, vectors.settings.weighting
    learned = {"df": model.df, "count": model.count}
    if vectors.origin.transformed is False or vectors.kind == layout.COOCCURRENCE:
        return learned
    df, sums = np.zeros(model.width, np.int64), np.zeros(model.width)
    for rows in vectors.rows(max(1 << 20, model.width)):
        df += np.bincount(rows.indices, minlength=model.width)
        sums += np.bincount(rows.indices, rows.data, model.width)
    if weighting.scheme == "count" and weighting.is_whole:
        return {"df": df, "count": sums.astype(np.int64)}
    # Format 1 does not say where its rows came from, but other documents would have other dfs.
    stored_df = model.df if model.idf is None else np.where(model.idf > 0, model.df, 0)
    if vectors.origin.transformed is None and vectors.shape[0] == model.documents and (df == stored_df).all():
        return learned
    return {"df": df}


def _strongest_pairs(vectors: Vectors, top: int) -> pa.Table:
    pairs, terms = triu(vectors.matrix, 1), vectors.term_texts
    best = _largest(pairs.data, top)
    names = {"term": take(terms, pairs.row[best]), "other": take(terms, pairs.col[best])}
    return table_of(names | {vectors.settings.cooccur.measure: pairs.data[best]})


def _largest(values: Numbers, top: int) -> Ints:
    one_row = csr_matrix((values, np.arange(len(values)), [0, len(values)]), (1, len(values)))
    return top_by_row(one_row, top).others


def _plot(vectors: Vectors, counts: Ints, measure: str, top: int, path: str) -> None:
    format = os.path.splitext(path)[1][1:].lower()
    if format not in plotting.FORMATS:
        raise UsageError(f"{option('plot', path)}: end the name with one of: {listed(plotting.FORMATS)}.")
    columns = _largest(counts, top)
    terms = [printable(term[:30]) for term in take(vectors.term_texts, columns).to_pylist()]
    with staged_file(path, vectors.files) as file:
        missing = plotting.draw(file, format, terms, counts[columns], counts, measure)
    if missing:
        warn(
            f"{path}: no installed font has {listed(sorted(missing), 5)}, so they are drawn as boxes. "
            "For Hangul install one such as Nanum Gothic (on Debian: sudo apt-get install fonts-nanum)."
        )
