from functools import partial

import click
import numpy as np

from bowcli import pipeline
from bowcli.analysis.evaluation import Confusion, cross_validate
from bowcli.analysis.labels import Labels
from bowcli.analysis.naive_bayes import MODELS, NaiveBayes
from bowcli.arrays.arrow import from_texts, take
from bowcli.cli import options, terminal
from bowcli.cli.invocation import Invocation
from bowcli.cli.printing import print_results, table_lines
from bowcli.errors import BowError, UsageError, counted, listed
from bowcli.reading.ledger import Documents, joined
from bowcli.store import layout
from bowcli.store.folder import Folder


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
@options.pass_invocation
def classify(
    call: Invocation,
    folder: str,
    inputs: tuple[str, ...],
    model: str,
    alpha: float,
    folds: int | None,
    min_accuracy: float | None,
    as_json: bool,
) -> None:
    """Label text by Naive Bayes, learned from DIR's labels.

    Where the text has labels of its own, accuracy, precision, recall and the confusion matrix go to
    standard error.

    \b
    Example:
      bow vectorize examples/english.jsonl --stopwords english -o out
      bow classify out examples/english-new.jsonl --min-accuracy 0.8
    """
    if bool(inputs) == bool(folds):
        raise UsageError("Give either INPUT to classify, or --folds K to cross-validate DIR.")
    stored = call.open_folder(folder, layout.DOCUMENT_KINDS)
    reading = call.input_settings(stored)
    labels = _training_labels(call, stored, model)
    used_buckets = stored.model.df > 0 if stored.model.vocabulary is None else None
    learn = partial(NaiveBayes, model=model, alpha=alpha, columns=used_buckets)
    if folds:
        rows = np.flatnonzero(labels.of_rows >= 0)
        if folds > len(rows):
            raise UsageError(
                f"--folds {folds}: {folder} has only {counted(len(rows), 'labelled row')}. Use fewer."
            )
        documents = Documents(take(stored.documents.ids, rows), take(stored.labels, rows))
        prediction = cross_validate(
            stored.matrix[rows], Labels(labels.names, labels.of_rows[rows]), folds, learn
        )
    else:
        with call.reading(call.find(inputs, reading), reading) as corpus:
            output, _ = pipeline.transform(corpus, stored.model)
        documents = joined(output.documents)
        rows = np.arange(len(documents.ids))
        prediction = learn(stored.matrix, labels).predict(output.matrix.to_csr())
    if documents.labels is None and min_accuracy is not None:
        raise BowError(
            "--min-accuracy needs labels in the input, and it has none. Name them with --label-field."
        )
    lines = {"row": rows, "id": documents.ids, "label": take(from_texts(labels.names), prediction.labels)}
    lines |= {
        "probability": prediction.probabilities,
        "log_joint": dict(zip(labels.names, prediction.log_joint.T, strict=True)),
    }
    print_results([lines | ({} if documents.labels is None else {"true_label": documents.labels})], as_json)
    if documents.labels is not None:
        _check_learned(truth := Labels.of(documents.labels), labels, folder)
        _report(Confusion.of(truth, Labels(labels.names, prediction.labels)), min_accuracy)


def _check_learned(truth: Labels, learned: Labels, folder: str) -> None:
    new = sorted(set(truth.names) - set(learned.names))
    if len(new) == len(truth.names):
        raise BowError(
            f"The input's labels are {listed(new, 5)}, and {folder} learned only {listed(learned.names, 5)}. "
            "Spell them alike, or name another field with --label-field."
        )
    if new:
        terminal.warn(f"{folder} never learned these labels, so their rows count as wrong: {listed(new, 5)}.")


def _training_labels(call: Invocation, folder: Folder, model: str) -> Labels:
    labels = Labels.of(folder.labels)
    if len(labels.names) < 2:
        raise BowError(
            f"{folder.path}: it has only one label, so there is nothing to tell apart. Check --label-field."
        )
    if unlabelled := int((labels.of_rows < 0).sum()):
        call.say(f"{folder.path}: not learning from {counted(unlabelled, 'row')} with no label.")
    if model != "bernoulli" and not folder.settings.weighting.is_whole:
        terminal.warn(
            f"{folder.path} holds weights. Naive Bayes usually does better on counts (--weighting count)."
        )
    return labels


def _report(confusion: Confusion, min_accuracy: float | None) -> None:
    names, table = from_texts(confusion.names), confusion.table
    by_label = {
        "label": names,
        "precision": confusion.precision,
        "recall": confusion.recall,
        "documents": table.sum(axis=1),
    }
    lines = [
        f"Accuracy: {confusion.accuracy:.4f} ({table.trace():,} of {table.sum():,})",
        "",
        *table_lines([by_label]),
        "",
        "Confusion matrix, with a row for each true label and a column for each prediction:",
        *table_lines([{"": names} | dict(zip(confusion.names, table.T, strict=True))]),
    ]
    terminal.say("\n".join(lines))
    if min_accuracy is not None and confusion.accuracy < min_accuracy:
        raise BowError(f"The accuracy, {confusion.accuracy:.6g}, is under --min-accuracy {min_accuracy:g}.")
