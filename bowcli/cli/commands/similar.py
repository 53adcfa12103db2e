from collections.abc import Iterable

import click
import numpy as np
from scipy.sparse import csr_matrix

from bowcli.analysis import similar as similarity
from bowcli.analysis.ranking import Matches, ranked, unit_rows, with_idf
from bowcli.arrays.arrow import take
from bowcli.cli import options, terminal
from bowcli.cli.invocation import Invocation
from bowcli.cli.printing import Columns, print_results
from bowcli.errors import BowError, UsageError, counted
from bowcli.store import layout
from bowcli.store.folder import Folder


@click.command()
@options.folder
@options.one_row
@options.top("The neighbours to list for each row.  [default: 10, or all over --threshold]", default=None)
@click.option(
    "--threshold",
    metavar="T",
    type=options.Number(0, 1, min_open=True),
    help="Each pair with a cosine of at least T, once.",
)
@click.option(
    "--groups", is_flag=True, help="Name what each redundant row duplicates, at --threshold or else 1."
)
@click.option(
    "--against",
    metavar="DIR2",
    type=click.Path(),
    help="Compare with this folder, which has the same columns.",
)
@options.as_json
@options.jobs
@options.pass_invocation
def similar(
    call: Invocation,
    folder: str,
    id: str | None,
    row: int | None,
    top: int | None,
    threshold: float | None,
    groups: bool,
    against: str | None,
    as_json: bool,
) -> None:
    """Find the nearest rows, and near-duplicates, by cosine.

    On a cooccur folder the rows are words.

    \b
    Example:
      bow vectorize examples/english.jsonl --weighting tfidf -o out
      bow similar out --threshold 0.8 --groups
    """
    stored = Folder(folder)
    other = Folder(against) if against else stored
    _check_columns(stored, other)
    rows = stored.chosen_rows(id, row)
    every_row = id is None and row is None
    if groups and (top or not every_row):
        raise UsageError("--groups covers every row, so it cannot go with --id, --row or --top.")

    def compared(folder: Folder) -> csr_matrix:
        if not groups or folder.kind == layout.COOCCURRENCE:
            return unit_rows(folder.matrix)
        if folder.origin.left_out:
            terminal.warn(
                f"{folder.path}: it leaves out {counted(folder.origin.left_out, 'token')} of its text, "
                "and documents that differ only in those look the same."
            )
        return unit_rows(with_idf(folder.matrix, folder.model, other.model))

    right = compared(other)
    left = compared(stored) if against else right
    jobs = call.run.jobs
    matches: Iterable[Matches]
    if groups and not against:
        matches = [similarity.duplicates(left, threshold or 1, jobs)]
    elif groups:
        matches = (ranked(found, 1) for found in similarity.pairs_over(left, right, threshold or 1, jobs))
    elif threshold and every_row and not top:
        matches = similarity.pairs_over(left, right if against else None, threshold, jobs)
    else:
        top = top or (other.shape[0] if threshold else 10)
        nearest = similarity.neighbours(
            left if every_row else left[rows], right, top, None if against else rows, jobs
        )
        matches = (found.where(found.scores >= (threshold or 0) - similarity.TOLERANCE) for found in nearest)

    def lines(found: Matches) -> Columns:
        other_ids = take(other.documents.ids, found.others)
        return (
            {"row": rows[found.rows], "id": take(stored.documents.ids, rows[found.rows])}
            | ({"duplicate_of": other_ids} if groups else {})
            | {"other_row": found.others}
            | ({"other_id": other_ids} if as_json or not groups else {})
            | {"score": np.minimum(found.scores.round(12), 1)}
        )

    print_results(map(lines, matches), as_json)


def _check_columns(folder: Folder, other: Folder) -> None:
    if other is folder:
        return
    ours, theirs = folder.model.vocabulary, other.model.vocabulary
    same_terms = ours.terms.equals(theirs.terms) if ours and theirs else ours is theirs
    if folder.shape[1] != other.shape[1] or not same_terms:
        raise BowError(
            f"{folder.path} and {other.path} have different columns. "
            f"Make one from the other, with: bow transform {other.path} INPUT -o {folder.path}"
        )
