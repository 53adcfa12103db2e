from typing import Any

import click

import bowcli
from bowcli.cli import options, terminal
from bowcli.errors import listed
from bowcli.verbs import export as verb


@click.command()
@options.folder
@click.option(
    "--to",
    required=True,
    type=click.Choice(verb.FORMATS, case_sensitive=False),
    help="The format to write.",
)
@options.output_file
@click.option("--long", is_flag=True, help="csv: a line for each value, not a column for each term.")
@options.top("edges: the strongest pairs to write.  [default: all]", default=None)
def export(folder: str, **flags: Any) -> None:
    """Write the matrix or the vocabulary in another format.

    \b
    Example:
      bow vectorize examples/korean.jsonl -o out
      bow export out --to csv -o table.csv
    """
    numbers = verb.export(bowcli.load(folder, lazy=True), **flags)
    if any(name != number for name, number in numbers.items()):
        terminal.say(
            f"Labels as numbers: {listed(f'{number} is {name}' for name, number in numbers.items())}"
        )
