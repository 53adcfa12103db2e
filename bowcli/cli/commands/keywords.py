from collections.abc import Iterator

import click

from bowcli.analysis.keywords import keyness
from bowcli.analysis.labels import Labels
from bowcli.analysis.ranking import top_by_row, with_idf
from bowcli.arrays.arrow import from_texts, take
from bowcli.arrays.ragged import Ints, row_blocks
from bowcli.cli import options
from bowcli.cli.printing import Columns, print_results
from bowcli.errors import BowError, UsageError
from bowcli.store import layout
from bowcli.store.folder import Folder


@click.command()
@options.folder
@click.option(
    "--by",
    type=click.Choice(["document", "label"]),
    default="document",
    show_default=True,
    help="What the terms mark.",
)
@options.one_row
@options.top("The terms to list for each.")
@options.as_json
def keywords(folder: str, by: str, id: str | None, row: int | None, top: int, as_json: bool) -> None:
    """List the terms that mark each document, or each label.

    A document's are by TF-IDF. A label's are by log-likelihood against all other labels.

    \b
    Example:
      bow vectorize examples/english.jsonl --stopwords english -o out
      bow keywords out --by label --top 5
    """
    stored = Folder(folder, layout.DOCUMENT_KINDS)
    if by == "document":
        print_results(_of_documents(stored, stored.chosen_rows(id, row), top), as_json)
    elif id is None and row is None:
        print_results([_of_labels(stored, top)], as_json)
    else:
        raise UsageError("--by label covers every row, so it cannot go with --id or --row.")


def _of_documents(folder: Folder, rows: Ints, top: int) -> Iterator[Columns]:
    terms, matrix = folder.terms, folder.matrix[rows]
    for block in row_blocks(matrix.indptr, 1 << 18):
        found = top_by_row(with_idf(matrix[block], folder.model), top, block.start)
        yield {
            "row": rows[found.rows],
            "id": take(folder.documents.ids, rows[found.rows]),
            "rank": found.ranks,
            "term": take(terms, found.others),
            "score": found.scores,
        }


def _of_labels(folder: Folder, top: int) -> Columns:
    terms, labels = folder.terms, Labels.of(folder.labels)
    if not folder.settings.weighting.is_whole:
        raise UsageError(
            f"{folder.path}: it holds weights, and keyness needs counts. Make it with --weighting count."
        )
    if len(labels.names) < 2:
        raise BowError(
            f"{folder.path}: it has one label, and keyness compares a label with others. Check --label-field."
        )
    found = top_by_row(keyness(folder.matrix, labels), top)
    return {
        "label": take(from_texts(labels.names), found.rows),
        "rank": found.ranks,
        "term": take(terms, found.others),
        "score": found.scores,
    }
