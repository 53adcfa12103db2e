"""Columns by hash, as scikit-learn's HashingVectorizer(alternate_sign=False) has them."""

import mmh3
import numpy as np
import pyarrow as pa

from bowcli.arrays.arrow import Strings, to_arrow, to_lines


def buckets_of(terms: Strings, buckets: int) -> pa.Array:
    encoded = bytes(to_lines(terms)).split(b"\n")[:-1]
    hashes = np.fromiter(map(mmh3.mmh3_32_sintdigest, encoded), np.int64, len(encoded))
    return to_arrow((np.abs(hashes) % buckets).astype(np.int32))
