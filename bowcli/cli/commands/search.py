import os

import click
import numpy as np
import pyarrow.compute as pc

from bowcli import pipeline
from bowcli.analysis import search as searching
from bowcli.arrays.arrow import STRING, Strings, first_repeat, from_texts, glue, take, to_arrow
from bowcli.cli import options, terminal
from bowcli.cli.invocation import Invocation
from bowcli.cli.printing import Columns, print_lines, print_results
from bowcli.config.entries import Entry
from bowcli.corpus import Corpus
from bowcli.errors import BowError, UsageError, listed, quoted
from bowcli.reading.ledger import joined
from bowcli.store import layout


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
@options.as_json
@click.option("--trec", is_flag=True, help="Print a TREC run file.")
@options.settings("input")
@options.reading_run
@options.pass_invocation
def search(
    call: Invocation, folder: str, query: str | None, queries: str | None, top: int, as_json: bool, trec: bool
) -> None:
    """Rank DIR's documents for a query.

    Scores are BM25 on a count or bm25 folder, and cosines on others.

    \b
    Example:
      bow vectorize examples/english.jsonl --set tokenizer.stem=english -o out
      bow search out "baking bread"
    """
    if (query is None) == (queries is None):
        raise UsageError("Give either a QUERY, in quotes if it has several words, or --queries FILE.")
    if trec and as_json:
        raise UsageError("--trec and --json are two formats. Give one of them.")
    stored = call.open_folder(folder, layout.DOCUMENT_KINDS)
    by_line = [] if os.path.isdir(queries or "") else [Entry("input.unit", "line", "--queries")]
    reading = call.input_settings(stored, by_line)
    model = searching.query_model(stored.model)
    if queries is None:
        asked, _ = pipeline.transform(corpus := Corpus.of_texts([query], call.run), model)
        names = from_texts(["1" if trec else str(query)])
        terminal.warn_all(corpus.notes)
    else:
        with call.reading(call.find([queries], reading), reading) as corpus:
            asked, _ = pipeline.transform(corpus, model)
        names = joined(asked.documents).ids
    vectors = asked.matrix.to_csr()
    if len(unknown := np.flatnonzero(np.diff(vectors.indptr) == 0)):
        which = listed(map(quoted, [query] if query is not None else take(names, unknown).to_pylist()), 5)
        weightless = " has an idf over 0" * (model.settings.weighting.idf != "smooth")
        terminal.warn(f"No known term in the query {which}{weightless}, so nothing in {folder} can match.")
    results = (
        {
            "query": take(names, found.rows),
            "rank": found.ranks,
            "row": found.others,
            "id": take(stored.documents.ids, found.others),
            "score": found.scores,
        }
        for found in searching.search(stored.matrix, stored.model, vectors, top, call.run.jobs)
    )
    if trec:
        _check_distinct(stored.documents.ids, folder)
        _check_distinct(names, queries or "")
        for columns in results:
            print_lines(_trec_lines(columns))
    else:
        print_results(results, as_json)


def _trec_ids(ids: Strings) -> Strings:
    # Its fields are separated by white space, and it has no quoting.
    return pc.replace_substring_regex(ids, r"[\pZ\pC]", "_")


def _check_distinct(ids: Strings, place: str) -> None:
    if (repeated := first_repeat(_trec_ids(ids))) is not None:
        raise BowError(
            f"{place}: the id {quoted(repeated)} is there twice, and a TREC run has nothing else to tell "
            "rows apart. Choose distinct ids with --id-field, or use --json."
        )


def _trec_lines(columns: Columns) -> Strings:
    query, id = _trec_ids(columns["query"]), _trec_ids(columns["id"])
    rank, score = (to_arrow(columns[name]).cast(STRING) for name in ("rank", "score"))
    return glue(query, "Q0", id, rank, score, "bow", separator=" ")
