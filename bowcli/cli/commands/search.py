from typing import Any

import click

import bowcli
from bowcli.arrays.arrow import STRING, glue, to_lines
from bowcli.arrays.tables import columns_of
from bowcli.cli import options
from bowcli.cli.printing import present, print_bytes
from bowcli.errors import UsageError
from bowcli.verbs import search as verb


@click.command()
@options.folder
@click.argument("query", required=False)
@click.option(
    "--queries",
    metavar="FILE",
    type=click.Path(),
    help="Many queries, in any input format. In a text file, one a line.",
)
@options.top("The documents to list for each query.")
@options.table()
@click.option("--trec", is_flag=True, help="Print a TREC run file.")
@options.settings("input")
@options.reading_run
def search(folder: str, queries: str | None, form: str | None, trec: bool, **flags: Any) -> None:
    """Rank DIR's documents for a query.

    Scores are BM25 on a count or bm25 folder, and cosines on others.

    \b
    Example:
      bow vectorize examples/english.jsonl --set tokenizer.stem=english -o out
      bow search out "baking bread"
    """
    if trec and (form or flags["output"]):
        raise UsageError("--trec is a format of its own. Give it without --json, --csv or -o.")
    files = None if queries is None else bowcli.files(queries)
    report = verb.search(bowcli.load(folder, lazy=True), queries=files, trec=trec, **flags)
    if not trec:
        present(report, form)
        return
    for piece in report.pieces:
        columns = columns_of(piece)
        query, id, rank, score = (columns[name].cast(STRING) for name in ("query", "id", "rank", "score"))
        print_bytes([to_lines(glue(query, "Q0", id, rank, score, "bow", separator=" "))])
