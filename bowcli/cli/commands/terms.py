import sys
from typing import Any

import click

import bowcli
from bowcli.cli import options
from bowcli.cli.printing import present
from bowcli.verbs import terms as verb

_ON_A_TERMINAL = 20


@click.command()
@options.folder
@click.option(
    "--by",
    metavar="FIELD",
    help="Group the rows by label, a kept field, or a date's FIELD:year, :quarter, :month or :day.",
)
@click.option("--sort", type=click.Choice(verb.MEASURES), help="The order.  [default: count, else weight]")
@options.top(
    f"The terms to list for each group.  [default: {_ON_A_TERMINAL} on a terminal, else all]", default=None
)
@click.option("--term", metavar="T", multiple=True, help="Only this term, even where it is 0. Repeatable.")
@options.plot("Draw bars, or lines over time.")
@options.table()
def terms(folder: str, form: str | None, **flags: Any) -> None:
    """List each term's count, df and weight, in all or by group.

    The weight is the column's sum. Counts are first weighted by TF-IDF.

    \b
    Example:
      bow vectorize examples/english.jsonl --stopwords english -o out
      bow terms out --by label --top 3
      bow terms out -o terms.xlsx
    """
    is_on_screen = sys.stdout.isatty() and not (flags["output"] or flags["term"])
    present(
        verb.terms(
            bowcli.load(folder, lazy=True), default_top=_ON_A_TERMINAL if is_on_screen else None, **flags
        ),
        form,
    )
