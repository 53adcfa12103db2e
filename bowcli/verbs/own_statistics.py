"""What a folder's own rows hold, which after `transform` is not what its model learned from."""

import numpy as np

from bowcli.arrays.ragged import Ints
from bowcli.store import layout
from bowcli.vectors import Vectors


def own_statistics(vectors: Vectors) -> dict[str, Ints]:
    """Each column's df and count in the documents that are here. Weights do not tell the count."""
    model, weighting = vectors.model, vectors.settings.weighting
    learned = {"df": model.df, "count": model.count}
    if vectors.origin.transformed is False or vectors.kind == layout.COOCCURRENCE:
        return learned
    df, sums = np.zeros(model.width, np.int64), np.zeros(model.width)
    for rows in vectors.rows(max(1 << 20, model.width)):
        df += np.bincount(rows.indices, minlength=model.width)
        sums += np.bincount(rows.indices, rows.data, model.width)
    if weighting.is_counts:
        return {"df": df, "count": sums.astype(np.int64)}
    # Format 1 does not say where its rows came from, but other documents would have other dfs.
    stored_df = model.df if model.idf is None else np.where(model.idf > 0, model.df, 0)
    if vectors.origin.transformed is None and vectors.shape[0] == model.documents and (df == stored_df).all():
        return learned
    return {"df": df}
