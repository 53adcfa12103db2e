from typing import Any

import click

import bowcli
from bowcli.analysis.evaluation import Confusion
from bowcli.analysis.naive_bayes import MODELS
from bowcli.cli import options, terminal
from bowcli.cli.printing import print_results, table_lines
from bowcli.verbs import classify as verb


@click.command()
@options.folder
@click.argument("inputs", metavar="[INPUT]...", nargs=-1, type=click.Path(readable=False))
@click.option(
    "--model",
    type=click.Choice(MODELS),
    default=MODELS[0],
    show_default=True,
    help="The form of Naive Bayes.",
)
@click.option(
    "--alpha",
    metavar="A",
    type=options.Number(0, 1e9),
    default=1.0,
    show_default=True,
    help="Additive smoothing. 0 is none.",
)
@click.option("--folds", metavar="K", type=click.IntRange(2), help="With no INPUT, cross-validate DIR.")
@click.option(
    "--min-accuracy",
    metavar="SHARE",
    type=options.Number(0, 1),
    help="Exit with status 1 under this accuracy.",
)
@options.as_json
@options.settings("input")
@options.reading_run
def classify(folder: str, inputs: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Label text by Naive Bayes, learned from DIR's labels.

    Where the text has labels of its own, accuracy, precision, recall and the confusion matrix go to
    standard error.

    \b
    Example:
      bow vectorize examples/english.jsonl --stopwords english -o out
      bow classify out examples/english-new.jsonl --min-accuracy 0.8
    """
    result = verb.classify(bowcli.load(folder, lazy=True), bowcli.files(*inputs) if inputs else None, **flags)
    print_results([result.table], as_json)
    if result.confusion:
        terminal.say(_report(result.confusion))
    if result.failure:
        raise result.failure


def _report(confusion: Confusion) -> str:
    lines = [
        f"Accuracy: {confusion.accuracy:.4f} ({confusion.table.trace():,} of {confusion.table.sum():,})",
        "",
        *table_lines([confusion.by_label()]),
        "",
        "Confusion matrix, with a row for each true label and a column for each prediction:",
        *table_lines([confusion.by_pair()]),
    ]
    return "\n".join(lines)
