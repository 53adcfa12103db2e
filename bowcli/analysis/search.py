"""Ranking documents for queries: by BM25 where the folder holds counts or BM25, and else by cosine."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix

from bowcli.analysis.ranking import Matches, reweighted, top_products, unit_rows
from bowcli.config.settings import OutputSettings, WeightingSettings
from bowcli.matrix.model import Model
from bowcli.matrix.weighting import idf_of
from bowcli.running.options import Jobs


def uses_bm25(model: Model) -> bool:
    weighting = model.settings.weighting
    return weighting.scheme == "bm25" or weighting.is_counts


def query_model(model: Model) -> Model:
    """The model that vectorizes queries. BM25 takes their raw counts."""
    if not uses_bm25(model):
        return model
    return replace(
        model,
        settings=replace(model.settings, weighting=WeightingSettings(), output=OutputSettings()),
        idf=None,
    )


def search(
    documents: csr_matrix, model: Model, queries: csr_matrix, top: int, jobs: Jobs
) -> Iterator[Matches]:
    if not uses_bm25(model):
        documents, queries = unit_rows(documents), unit_rows(queries)
    elif model.settings.weighting.scheme == "count":
        bm25 = WeightingSettings(scheme="bm25")
        documents = reweighted(documents, bm25, idf_of(model.df, model.documents, bm25), model.average_length)
    asked = np.unique(queries.indices)
    return top_products(queries[:, asked].astype(np.float64), documents[:, asked].T.tocsr(), top, jobs)
