from typing import Any

import click

import bowcli
from bowcli.cli import options
from bowcli.cli.printing import print_table
from bowcli.verbs.tokenize import tokenize_in_pieces


@click.command()
@options.inputs
@click.option("--tags", is_flag=True, help="Also list every token, with its Korean tag and what dropped it.")
@options.settings("input", "clean", "tokenizer", "stopwords", "ngrams")
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
@options.reading_run
def tokenize(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print each document's terms in order, as JSON Lines.

    \b
    Example:
      echo "The owl won't sing" | bow tokenize - --stopwords english --ngrams 1-2
    """
    print_table(tokenize_in_pieces(bowcli.files(*inputs), **flags), "jsonl")
