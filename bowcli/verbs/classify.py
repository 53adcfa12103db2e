"""Labels for new texts by Naive Bayes, or a cross-validation."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple, Unpack

import numpy as np
import pyarrow as pa

from bowcli.analysis.evaluation import Confusion, cross_validate
from bowcli.analysis.labels import Labels
from bowcli.analysis.naive_bayes import MODELS, NaiveBayes
from bowcli.arrays.arrow import from_texts, take
from bowcli.arrays.tables import columns_of, table_of
from bowcli.config.keywords import InputKeywords
from bowcli.config.kinds import choice, number, whole_number
from bowcli.config.resolve import Configs
from bowcli.errors import BowError, UsageError, counted, listed, option, warn
from bowcli.reading.corpus import Texts
from bowcli.reading.documents import joined
from bowcli.running.watching import Watcher
from bowcli.store import layout
from bowcli.vectors import Vectors
from bowcli.verbs.arguments import check, labels_of
from bowcli.verbs.call import Call
from bowcli.verbs.transform import transformed

_LABEL_FIELD = option("input.label_field")


class Classified(NamedTuple):
    table: pa.Table
    confusion: Confusion | None = None  # where the texts have labels of their own
    failure: BowError | None = None  # to raise once the rest has been shown


def classify(
    vectors: Vectors,
    texts: Texts | None,
    *,
    model: str,
    alpha: float,
    folds: int | None,
    min_accuracy: float | None,
    config: Configs,
    **keywords: Unpack[InputKeywords],
) -> Classified:
    call = Call.of(config, keywords, InputKeywords, vectors.run)
    check("model", model, choice(*MODELS))
    check("alpha", alpha, number(0, 1e9))
    check("folds", folds, whole_number(2))
    check("min_accuracy", min_accuracy, number(0, 1))
    if (texts is None) == (folds is None):
        raise UsageError(f"Give either text to classify, or {option('folds')} to cross-validate.")
    vectors.require(*layout.DOCUMENT_KINDS)
    reading = replace(call.input_settings(vectors), keep_fields=())
    labels = _training_labels(vectors, model, call.run.watcher)
    used_buckets = vectors.model.df > 0 if vectors.model.vocabulary is None else None
    learn = partial(NaiveBayes, model=model, alpha=alpha, columns=used_buckets)
    if texts is None:
        assert folds
        rows = np.flatnonzero(labels.of_rows >= 0)
        if folds > len(rows):
            raise UsageError(
                f"{option('folds', folds)}: {vectors.name} has only "
                f"{counted(len(rows), 'labelled row')}. Use fewer."
            )
        documents = columns_of(take(vectors.documents, rows))
        prediction = cross_validate(
            vectors.matrix[rows], Labels(labels.names, labels.of_rows[rows]), folds, learn
        )
    else:
        corpus = call.corpus(texts, reading, [*vectors.files, *call.config_files])
        output, _ = transformed(vectors, vectors.model, corpus, call.run)
        documents, rows = columns_of(joined(output.documents)), np.arange(output.matrix.shape[0])
        prediction = learn(vectors.matrix, labels).predict(output.matrix.to_csr())
    columns = {
        "row": rows,
        "id": documents["id"],
        "label": take(from_texts(labels.names), prediction.labels),
        "probability": prediction.probabilities,
        "log_joint": dict(zip(labels.names, prediction.log_joint.T, strict=True)),
    }
    if "label" in documents:
        table, truth = table_of(columns | {"true_label": documents["label"]}), Labels.of(documents["label"])
        return _judged(table, truth, Labels(labels.names, prediction.labels), min_accuracy, vectors.name)
    if min_accuracy is not None:
        raise BowError(
            f"{option('min_accuracy')} needs labels in the input, and it has none. "
            f"Name them with {_LABEL_FIELD}."
        )
    return Classified(table_of(columns))


def _training_labels(vectors: Vectors, model: str, watcher: Watcher) -> Labels:
    labels = Labels.of(labels_of(vectors))
    if len(labels.names) < 2:
        raise BowError(
            f"{vectors.name}: it has only one label, so there is nothing to tell apart. Check {_LABEL_FIELD}."
        )
    if unlabelled := int((labels.of_rows < 0).sum()):
        watcher.say(f"{vectors.name}: not learning from {counted(unlabelled, 'row')} with no label.")
    if model != "bernoulli" and not vectors.settings.weighting.is_whole:
        counts = option("weighting.scheme", "count")
        warn(f"{vectors.name} holds weights. Naive Bayes usually does better on counts ({counts}).")
    return labels


def _judged(
    table: pa.Table, truth: Labels, predicted: Labels, min_accuracy: float | None, name: str
) -> Classified:
    new = sorted(set(truth.names) - set(predicted.names))
    if len(new) == len(truth.names):
        failure = BowError(
            f"The input's labels are {listed(new, 5)}, and {name} learned only {listed(predicted.names, 5)}. "
            f"Spell them alike, or name another field with {_LABEL_FIELD}."
        )
        return Classified(table, failure=failure)
    if new:
        warn(f"{name} never learned these labels, so their rows count as wrong: {listed(new, 5)}.")
    confusion = Confusion.of(truth, predicted)
    if min_accuracy is None or confusion.accuracy >= min_accuracy:
        return Classified(table, confusion)
    least = option("min_accuracy", f"{min_accuracy:g}")
    return Classified(
        table, confusion, BowError(f"The accuracy, {confusion.accuracy:.6g}, is under {least}.")
    )
