from typing import Any

import click

import bowcli
from bowcli import limits
from bowcli.cli import options
from bowcli.cli.printing import print_table
from bowcli.verbs import phrases as verb


@click.command()
@options.inputs
@click.option(
    "--max-length",
    metavar="N",
    type=click.IntRange(2, limits.WORDS_IN_AN_ENTRY),
    default=verb.MAX_LENGTH,
    show_default=True,
    help="The most tokens in a phrase.",
)
@click.option(
    "--min-count",
    metavar="N",
    type=click.IntRange(1),
    default=verb.MIN_COUNT,
    show_default=True,
    help="The fewest times that it must occur.",
)
@click.option(
    "--threshold",
    metavar="T",
    type=options.Number(-1, 1),
    default=verb.THRESHOLD,
    show_default=True,
    help="The lowest score. 0 is chance, and 1 is words that never occur apart.",
)
@options.top("The phrases to list.  [default: all]", default=None)
@options.table(" A .txt file is a list for --user-words.")
@options.settings("input", "clean", "tokenizer", "stopwords")
@options.reading_run
def phrases(inputs: tuple[str, ...], form: str | None, **flags: Any) -> None:
    """Find runs of words that belong together.

    The score is NPMI. No phrase spans a removed token, such as a stopword.

    \b
    Example:
      bow phrases examples/english.jsonl --stopwords english --min-count 2 -o phrases.txt
      bow vectorize examples/english.jsonl --user-words phrases.txt -o out
    """
    table = bowcli.phrases(bowcli.files(*inputs), **flags)
    if not flags["output"]:
        print_table([table], form)
