"""How good some predictions are."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_matrix

from bowcli.analysis.labels import Labels
from bowcli.analysis.naive_bayes import NaiveBayes, Prediction
from bowcli.arrays.arrow import from_texts
from bowcli.arrays.ragged import Floats, Ints
from bowcli.arrays.tables import table_of


@dataclass(frozen=True)
class Confusion:
    names: list[str]
    table: Ints  # true labels by predicted ones

    @staticmethod
    def of(truth: Labels, predicted: Labels) -> "Confusion":
        names = sorted({*truth.names, *predicted.names})
        known = truth.of_rows >= 0
        rows, columns = (
            np.array([names.index(name) for name in labels.names])[labels.of_rows[known]]
            for labels in (truth, predicted)
        )
        table = np.zeros((len(names), len(names)), np.int64)
        np.add.at(table, (rows, columns), 1)
        return Confusion(names, table)

    @property
    def accuracy(self) -> float:
        return float(self.table.trace() / self.table.sum())

    def by_label(self) -> pa.Table:
        shares = {"precision": self._right_share(axis=0), "recall": self._right_share(axis=1)}
        return table_of({"label": from_texts(self.names), **shares, "documents": self.table.sum(axis=1)})

    def by_pair(self) -> pa.Table:
        return table_of({"": from_texts(self.names)} | dict(zip(self.names, self.table.T, strict=True)))

    def _right_share(self, axis: int) -> Floats:
        shares: Floats = self.table.diagonal() / np.maximum(self.table.sum(axis=axis), 1)
        return shares


def cross_validate(
    matrix: csr_matrix, labels: Labels, folds: int, learn: Callable[[csr_matrix, Labels], NaiveBayes]
) -> Prediction:
    """Each row's prediction by a model that learned from the other folds. Every row has a label."""
    size = matrix.shape[0]
    whole = Prediction(np.empty(size, np.int64), np.empty(size), np.empty((size, len(labels.names))))
    fold_of_rows = _stratified_folds(labels.of_rows, folds)
    for fold in range(folds):
        held_out = fold_of_rows == fold
        model = learn(matrix[~held_out], Labels(labels.names, labels.of_rows[~held_out]))
        for column, part in zip(whole, model.predict(matrix[held_out]), strict=True):
            column[held_out] = part
    return whole


def _stratified_folds(labels: Ints, folds: int) -> Ints:
    """Each label's rows, in order, in runs as even as can be. StratifiedKFold gives the same."""
    fold_of_rows = np.empty(len(labels), np.int64)
    dealt = 0
    for label, size in Counter(labels.tolist()).items():
        fold_of_rows[labels == label] = np.sort(np.arange(dealt, dealt := dealt + size) % folds)
    return fold_of_rows
