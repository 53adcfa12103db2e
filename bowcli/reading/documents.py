"""The documents' table: a row for each document, with its id and its other kept fields, all strings."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from bowcli.arrays.arrow import STRING, Strings, from_texts, to_arrow
from bowcli.arrays.tables import columns_of, stacked, table_of


def joined(batches: Iterable[pa.Table]) -> pa.Table:
    """One table, with only the columns that have a value."""
    columns = columns_of(stacked([table_of({"id": from_texts([])}), *batches]))
    return table_of(
        {name: values for name, values in columns.items() if name == "id" or values.null_count < len(values)}
    )


def row_numbers(start: int, count: int) -> Strings:
    """The ids of texts that come from no file."""
    return to_arrow(np.arange(start, start + count)).cast(STRING)
