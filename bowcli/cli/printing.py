"""Results, on standard output: a table for people, or JSON Lines."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bowcli.arrays.arrow import STRING, Strings, glue, scalar, to_arrow, to_lines
from bowcli.cli.terminal import printable
from bowcli.store.docs import json_strings, to_json

# Some lines of results, by field: Arrow strings, NumPy numbers, or for JSON alone more fields inside.
Columns = Mapping[str, Any]


def print_results(pieces: Iterable[Columns], as_json: bool) -> None:
    if as_json:
        for columns in pieces:
            print_lines(_json_objects(columns))
    else:
        sys.stdout.writelines(f"{line}\n" for line in table_lines(pieces))


def print_lines(lines: Strings) -> None:
    sys.stdout.flush()
    unwritten = to_lines(lines)
    while unwritten:  # under PYTHONUNBUFFERED a write may be partial
        unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]


def table_lines(pieces: Iterable[Columns]) -> Iterator[str]:
    """Aligned by the width on screen, which is two cells for Hangul. The first piece sets the widths."""
    widths: list[int] = []
    for piece in pieces:
        columns = {name: values for name, values in piece.items() if not isinstance(values, Mapping)}
        cells = [_cells(values) for values in columns.values()]
        if not cells[0]:
            continue
        if not widths:
            cells = [[printable(name), *column] for name, column in zip(columns, cells, strict=True)]
            widths = [max(map(_width, column)) for column in cells]
        padded = (
            _padded(column, width, right=isinstance(values, np.ndarray))
            for column, width, values in zip(cells, widths, columns.values(), strict=True)
        )
        yield from ("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def _cells(values: Any) -> list[str]:
    if not isinstance(values, np.ndarray):
        return [text if text and text.isprintable() else printable(text or "") for text in values.to_pylist()]
    if values.dtype.kind == "f":
        return [f"{number:.4f}" if number else "0" for number in values.tolist()]
    return list(map(str, values.tolist()))


def _padded(cells: list[str], width: int, right: bool) -> list[str]:
    if right:
        return [" " * (width - _width(cell)) + cell for cell in cells]
    return [cell + " " * (width - _width(cell)) for cell in cells]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def _json_objects(columns: Columns) -> Strings:
    fields = [(f", {to_json(name)}: ", _json_values(values)) for name, values in columns.items()]
    first, *rest = chain.from_iterable(fields)
    return glue("{" + first.removeprefix(", "), *rest, "}")


def _json_values(values: Any) -> Strings:
    if isinstance(values, Mapping):
        return _json_objects(values)
    if isinstance(values, pa.Array):
        return pc.coalesce(json_strings(values), scalar("null"))
    return pc.if_else(to_arrow(np.isfinite(values)), to_arrow(values).cast(STRING), scalar("null"))
