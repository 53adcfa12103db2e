"""Multinomial, complement and Bernoulli Naive Bayes, as scikit-learn defines them.

With alpha 0 some probabilities are 0. Each log is therefore kept as a finite part and a number of zero
factors, and a prediction is the limit as alpha goes to 0: the fewest zeros win.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from bowcli.analysis.labels import Labels
from bowcli.arrays.ragged import Bools, Floats, Ints

MODELS = ("multinomial", "complement", "bernoulli")


class Prediction(NamedTuple):
    labels: Ints
    probabilities: Floats
    log_joint: Floats  # documents by labels, -inf where the probability is 0


class NaiveBayes:
    def __init__(
        self, matrix: csr_matrix, labels: Labels, model: str, alpha: float, columns: Bools | None
    ) -> None:
        """`columns` picks the columns to learn from and smooth over. None means all."""
        self._model, self._alpha, self._columns = model, alpha, columns
        counts = labels.sums(self._features(matrix)).toarray().T  # terms by labels
        sizes = labels.sizes()
        self._unseen = sizes == 0
        log_prior = np.log(np.maximum(sizes, 1) / sizes.sum())
        if model == "bernoulli":
            absent = self._log_share(sizes - counts, sizes, 2)
            self._weights: Floats = self._log_share(counts, sizes, 2) - absent
            self._bias: Floats = absent.sum(axis=1)
        else:
            if model == "complement":
                counts = counts.sum(axis=1, keepdims=True) - counts
                log_prior[:] = 0
            weights = self._log_share(counts, counts.sum(axis=0), len(counts))
            self._weights = -weights if model == "complement" else weights
            self._bias = np.zeros((len(weights), len(sizes)))
        self._bias[0] += log_prior

    def predict(self, matrix: csr_matrix) -> Prediction:
        features = self._features(matrix)
        finite, *rest = (
            features @ weights + bias for weights, bias in zip(self._weights, self._bias, strict=True)
        )
        zeros = np.where(self._unseen, np.inf, rest[0].round(9) if rest else np.zeros_like(finite))
        scores = np.where(zeros == zeros.min(axis=1, keepdims=True), finite, -np.inf)
        probabilities = 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1)
        return Prediction(scores.argmax(axis=1), probabilities, np.where(zeros > 0, -np.inf, scores))

    def _features(self, matrix: csr_matrix) -> csr_matrix:
        matrix = matrix if self._columns is None else matrix[:, self._columns]
        values = (
            np.ones(matrix.nnz) if self._model == "bernoulli" else matrix.data.astype(np.float64, copy=False)
        )
        return csr_matrix((values, matrix.indices, matrix.indptr), matrix.shape)

    def _log_share(self, counts: Floats, totals: Floats, outcomes: int) -> Floats:
        """ln((counts + alpha) / (totals + outcomes * alpha)): its finite part, and for alpha 0 its zeros."""
        if self._alpha:
            return np.stack([np.log(counts + self._alpha) - np.log(totals + outcomes * self._alpha)])
        finite = np.log(np.where(counts > 0, counts, 1)) - np.log(np.where(totals > 0, totals, outcomes))
        return np.stack([finite, (counts <= 0).astype(np.float64) - (totals <= 0)])
