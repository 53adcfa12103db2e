"""Results, on standard output: a table for people, or JSON Lines."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from bowcli.arrays.arrow import STRING, Strings, glue, join_rows, scalar, to_lines, to_numpy
from bowcli.arrays.tables import columns_of
from bowcli.errors import printable
from bowcli.store.docs import json_strings, to_json


def print_results(pieces: Iterable[pa.Table], as_json: bool) -> None:
    """Each piece as it comes, so that a large result is never held whole."""
    if as_json:
        for piece in pieces:
            print_lines(json_lines(piece))
    else:
        sys.stdout.writelines(f"{line}\n" for line in table_lines(pieces))


def print_lines(lines: Strings) -> None:
    sys.stdout.flush()
    unwritten = to_lines(lines)
    while unwritten:  # under PYTHONUNBUFFERED a write may be partial
        unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]


def table_lines(pieces: Iterable[pa.Table]) -> Iterator[str]:
    """Aligned by the width on screen, which is two cells for Hangul. The first piece sets the widths."""
    widths: list[int] = []
    for piece in filter(len, pieces):
        columns = {
            name: values for name, values in columns_of(piece).items() if not pa.types.is_struct(values.type)
        }
        cells = [_cells(values) for values in columns.values()]
        if not widths:
            cells = [[printable(name), *column] for name, column in zip(columns, cells, strict=True)]
            widths = [max(map(_width, column)) for column in cells]
        padded = (
            _padded(column, width, right=values.type != STRING)
            for column, width, values in zip(cells, widths, columns.values(), strict=True)
        )
        yield from ("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def _cells(values: pa.Array) -> list[str]:
    if values.type == STRING:
        return [text if text and text.isprintable() else printable(text or "") for text in values.to_pylist()]
    if pa.types.is_floating(values.type):
        return [f"{number:.4f}" if number else "0" for number in values.to_pylist()]
    return list(map(str, to_numpy(values).tolist()))


def _padded(cells: list[str], width: int, right: bool) -> list[str]:
    if right:
        return [" " * (width - _width(cell)) + cell for cell in cells]
    return [cell + " " * (width - _width(cell)) for cell in cells]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def json_lines(table: pa.Table) -> Strings:
    return _json_objects(columns_of(table))


def _json_objects(columns: Mapping[str, pa.Array]) -> Strings:
    fields = [(f", {to_json(name)}: ", _json_values(values)) for name, values in columns.items()]
    first, *rest = chain.from_iterable(fields)
    return glue("{" + first.removeprefix(", "), *rest, "}")


def _json_values(values: pa.Array) -> Strings:
    if pa.types.is_struct(values.type):
        return _json_objects(dict(zip(values.type.names, values.flatten(), strict=True)))
    if pa.types.is_large_list(values.type):
        return glue("[", join_rows(_json_values(values.values), to_numpy(values.offsets), ", "), "]")
    if pa.types.is_dictionary(values.type):
        return _json_values(values.dictionary).take(values.indices)
    if values.type == STRING:
        return pc.coalesce(json_strings(values), scalar("null"))
    if pa.types.is_floating(values.type):
        return pc.if_else(pc.is_finite(values), values.cast(STRING), scalar("null"))
    return values.cast(STRING)
