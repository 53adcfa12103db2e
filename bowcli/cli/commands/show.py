import os
from typing import Any

import click
import numpy as np
from scipy.sparse import csr_matrix, triu

from bowcli.analysis import plot as plotting
from bowcli.analysis.ranking import top_by_row
from bowcli.arrays.arrow import take
from bowcli.arrays.ragged import Ints, Numbers
from bowcli.cli import options, terminal
from bowcli.cli.printing import Columns, print_results
from bowcli.config.settings import DECLARED, plain
from bowcli.errors import UsageError, counted, listed
from bowcli.matrix.weighting import formula
from bowcli.store import layout
from bowcli.store.docs import to_json
from bowcli.store.folder import Folder
from bowcli.store.staging import staged_file

_SMALL_ROWS, _SMALL_COLUMNS = 30, 20
_MOST_BARS = 100
_MEASURES = {
    "count": "n, the times that two terms stand within the window",
    "pmi": "ln(n * total / (row_a * row_b))",
    "ppmi": "max(0, ln(n * total / (row_a * row_b)))",
}


@click.command()
@options.folder
@options.top("The terms, and pairs, to list.")
@click.option(
    "--plot", metavar="FILE", type=click.Path(), help="Draw the top terms and the rank-frequency curve."
)
@options.as_json
def show(folder: str, top: int, plot: str | None, as_json: bool) -> None:
    """Describe a folder: how it was made, its top terms, and the matrix if it is small.

    \b
    Example:
      bow vectorize examples/textbook/love.txt --unit line --weighting tfidf -o out
      bow show out
    """
    stored = Folder(folder)
    if plot:
        _plot(stored, min(top, _MOST_BARS), plot)
    facts, tables = _facts(stored), _tables(stored, top)
    if as_json:
        click.echo(to_json(facts | {name: _as_records(table) for name, table in tables.items()}))
        return
    for line in _description(stored, facts):
        click.echo(terminal.printable(line))
    if stored.model.vocabulary and stored.shape[0] <= _SMALL_ROWS and stored.shape[1] <= _SMALL_COLUMNS:
        # No term is empty, so no term can take the heading of the ids.
        tables["matrix"] = {"": stored.documents.ids} | dict(
            zip(stored.terms.to_pylist(), stored.matrix.toarray().T, strict=True)
        )
    for name, table in tables.items():
        click.echo(f"\n{name.replace('_', ' ').capitalize()}")
        print_results([table], as_json=False)


def _facts(folder: Folder) -> dict[str, Any]:
    settings = folder.settings
    is_pairs = folder.kind == layout.COOCCURRENCE
    return {
        "kind": folder.kind,
        "shape": folder.shape,
        "stored": folder.totals["stored"],
        "sparsity": 1 - folder.totals["stored"] / max(1, folder.shape[0] * folder.shape[1]),
        "formula": _MEASURES[settings.cooccur.measure] if is_pairs else formula(settings.weighting),
        "versions": folder.versions,
        "settings": {
            key: plain(settings.value(key))
            for key, each in DECLARED.items()
            if settings.value(key) != each.default
        },
    }


def _description(folder: Folder, facts: dict[str, Any]) -> list[str]:
    rows = counted(folder.shape[0], "term" if folder.kind == layout.COOCCURRENCE else "document")
    columns = counted(folder.shape[1], "bucket" if folder.model.vocabulary is None else "term")
    changed = [
        f"  {key}: {listed(value, 5) if isinstance(value, list) else value}"
        for key, value in facts["settings"].items()
    ]
    return [
        f"{folder.path}: {rows} by {columns}, {counted(facts['stored'], 'value')}, "
        f"{facts['sparsity']:.2%} zeros",
        f"Each value: {facts['formula']}",
        f"Learned from: {counted(folder.totals['documents'], 'document')}, "
        f"with a total count of {folder.totals['count']:,}",
        f"Made with: {', '.join(f'{name} {version}' for name, version in folder.versions.items())}",
        "Settings other than the defaults:" if changed else "Settings: the defaults",
        *changed,
    ]


def _tables(folder: Folder, top: int) -> dict[str, Columns]:
    model, statistics = folder.model, _statistics(folder)
    columns = _largest(statistics.get("count", statistics["df"]), top)
    names = {"bucket": columns} if model.vocabulary is None else {"term": take(folder.terms, columns)}
    tables: dict[str, Columns] = {
        "top_terms": names | {name: values[columns] for name, values in statistics.items()}
    }
    if folder.kind == layout.COOCCURRENCE:
        pairs = triu(folder.matrix, 1)
        best = _largest(pairs.data, top)
        terms = {"term": take(folder.terms, pairs.row[best]), "other": take(folder.terms, pairs.col[best])}
        tables["strongest_pairs"] = terms | {folder.settings.cooccur.measure: pairs.data[best]}
    return tables


def _statistics(folder: Folder) -> dict[str, Ints]:
    df, count = folder.own_statistics
    return {"df": df} if count is None else {"df": df, "count": count}


def _largest(values: Numbers, top: int) -> Ints:
    one_row = csr_matrix((values, np.arange(len(values)), [0, len(values)]), (1, len(values)))
    return top_by_row(one_row, top).others


def _as_records(table: Columns) -> list[dict[str, Any]]:
    rows = zip(*(values.tolist() for values in table.values()), strict=True)
    return [dict(zip(table, row, strict=True)) for row in rows]


def _plot(folder: Folder, top: int, path: str) -> None:
    format = os.path.splitext(path)[1][1:].lower()
    if format not in plotting.FORMATS:
        raise UsageError(f"--plot {path}: end the name with one of: {listed(plotting.FORMATS)}.")
    measure, counts = _statistics(folder).popitem()
    columns = _largest(counts, top)
    terms = [terminal.printable(term[:30]) for term in take(folder.terms, columns).to_pylist()]
    with staged_file(path, folder.files) as file:
        missing = plotting.draw(file, format, terms, counts[columns], counts, measure)
    if missing:
        terminal.warn(
            f"{path}: no installed font has {listed(sorted(missing), 5)}, so they are drawn as boxes. "
            "For Hangul install one such as Nanum Gothic (on Debian: sudo apt-get install fonts-nanum)."
        )
