import click

from bowcli.analysis import exports
from bowcli.cli import options, terminal
from bowcli.errors import UsageError, listed
from bowcli.store.folder import Folder
from bowcli.store.staging import staged_file


@click.command()
@options.folder
@click.option(
    "--to",
    "format",
    required=True,
    type=click.Choice(["mtx", "svmlight", "csv", "parquet", "vocab-json"], case_sensitive=False),
    help="The format to write.",
)
@options.output_file
@click.option("--long", is_flag=True, help="csv: a line for each value, not a column for each term.")
def export(folder: str, format: str, output: str, long: bool) -> None:
    """Write the matrix or the vocabulary in another format.

    \b
    Example:
      bow vectorize examples/korean.jsonl -o out
      bow export out --to csv -o table.csv
    """
    if long and format != "csv":
        raise UsageError(f"--long has no effect with --to {format}. Remove it.")
    stored = Folder(folder)
    with staged_file(output, stored.files) as file:
        if format == "svmlight":
            exports.write_svmlight(stored, file, _label_numbers(stored))
        elif format == "csv":
            exports.write_csv(stored, file, long)
        else:
            writers = {
                "mtx": exports.write_mtx,
                "parquet": exports.write_parquet,
                "vocab-json": exports.write_vocab_json,
            }
            writers[format](stored, file)


def _label_numbers(folder: Folder) -> dict[str, str]:
    numbers = exports.label_numbers(folder)
    if any(name != number for name, number in numbers.items()):
        terminal.say(
            f"Labels as numbers: {listed(f'{number} is {name}' for name, number in numbers.items())}"
        )
        if folder.origin.transformed and not folder.learned_labels:
            terminal.warn(
                f"{folder.path}: its training folder lists no labels, so these numbers are its own."
            )
    return numbers
