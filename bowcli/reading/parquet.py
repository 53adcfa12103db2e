"""Parquet. Messages give a row's number where other formats give a line's."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.parquet

from bowcli import limits
from bowcli.arrays.arrow import STRING, Strings, byte_lengths, from_optional
from bowcli.config.settings import Input
from bowcli.errors import quoted
from bowcli.reading import streams
from bowcli.reading.fields import Layout, Path, column_at
from bowcli.reading.parts import BadInput, Part, Records, too_large
from bowcli.reading.sources import Source

# A dictionary-encoded column's stored size says little about its size as text.
_MOST_ROWS = 1 << 15


def parts(source: Source, settings: Input, size: int) -> Iterator[Part]:
    if source.compression:
        raise BadInput(
            "Parquet has its own compression, and cannot be read through another. Unpack it.", None
        )
    with streams.rereadable(source) as source, streams.explained(), _open(source.path) as file:
        shape = _shape(file.schema_arrow)
        layout = Layout.of(shape, settings)
        paths = layout.present_in(shape, None)
        for index in range(file.num_row_groups):
            group = file.metadata.row_group(index)
            rows = max(1, min(_MOST_ROWS, group.num_rows * size // max(1, group.total_byte_size)))
            if 0 < group.num_rows <= 2 * rows and not source.is_private:
                yield Part(partial(_read_group, source.path, index, layout, paths), size)
                continue
            for batch in file.iter_batches(rows, [index], _outer_names(paths), use_threads=False):
                yield Part(partial(_read, pa.Table.from_batches([batch]), layout, paths), batch.nbytes)


def _open(path: str) -> pyarrow.parquet.ParquetFile:
    return pyarrow.parquet.ParquetFile(pa.OSFile(path), buffer_size=limits.MIB, pre_buffer=False)


def _shape(fields: pa.Schema | pa.StructType) -> dict[str, Any]:
    return {field.name: _shape(field.type) if pa.types.is_struct(field.type) else None for field in fields}


def _outer_names(paths: list[Path]) -> list[str]:
    return list(dict.fromkeys(path[0] for path in paths))


def _read_group(path: str, index: int, layout: Layout, paths: list[Path]) -> Records:
    with streams.explained(), _open(path) as file:
        return _read(file.read_row_group(index, _outer_names(paths), use_threads=False), layout, paths)


def _float_text(values: pa.Array) -> Strings:
    """pandas turns whole numbers into floats to make room for NaN, which stands for a missing value."""
    numbers = [math.nan if value is None else value for value in values.to_pylist()]
    return from_optional([None if math.isnan(each) else repr(each).removesuffix(".0") for each in numbers])


def _read(table: pa.Table, layout: Layout, paths: list[Path]) -> Records:
    required = {field.path: field.flag for field in layout.fields if field.required}

    def column(path: Path) -> Strings | None:
        if path not in paths:
            return None
        values = column_at(table, path)
        try:
            text = _float_text(values) if pa.types.is_floating(values.type) else values.cast(STRING)
            text.validate(full=True)
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            if path not in required:
                return None
            name = quoted(".".join(path))
            message = f"{name} holds {values.type}, not UTF-8 text. Choose another with {required[path]}."
            raise BadInput(message, None) from None
        return text

    records = layout.records(column)
    records.lines = table.num_rows
    if (sizes := byte_lengths(records.texts)).max(initial=0) > limits.DOCUMENT_BYTES:
        raise too_large("Split it.", int(sizes.argmax()) + 1)
    return records
