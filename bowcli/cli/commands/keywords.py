from typing import Any

import click

import bowcli
from bowcli.cli import options
from bowcli.cli.printing import print_results
from bowcli.verbs import keywords as verb


@click.command()
@options.folder
@click.option(
    "--by",
    type=click.Choice(verb.GROUPS),
    default="document",
    show_default=True,
    help="What the terms mark.",
)
@options.one_row
@options.top("The terms to list for each.")
@options.as_json
def keywords(folder: str, as_json: bool, **flags: Any) -> None:
    """List the terms that mark each document, or each label.

    A document's are by TF-IDF. A label's are by log-likelihood against all other labels.

    \b
    Example:
      bow vectorize examples/english.jsonl --stopwords english -o out
      bow keywords out --by label --top 5
    """
    print_results(verb.keywords(bowcli.load(folder, lazy=True), **flags), as_json)
