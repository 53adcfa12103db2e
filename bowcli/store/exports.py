"""The matrix in other programs' formats."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bowcli.arrays.arrow import STRING, from_texts, glue, join_rows, take, to_arrow, to_lines
from bowcli.arrays.ragged import Ints, lengths_of
from bowcli.arrays.tables import columns_of
from bowcli.errors import BowError, UsageError, option
from bowcli.matrix.rows import Rows

if TYPE_CHECKING:
    from bowcli.vectors import Vectors

_VALUES_A_PIECE = 1 << 19
_SHEET_COLUMNS = 1 << 14
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
# What a spreadsheet would run as a formula, or rewrite as a number or a date.
_NOT_SAFE_IN_A_CELL = re.compile(r"\s*[-=+@＝＋－＠]|['\t\r\n]|(?![1-9]\d{0,10}$|0$)[\d.][\d.,:/eE%+ -]*$")


def write_mtx(vectors: "Vectors", file: BinaryIO) -> None:
    from scipy.io import mmwrite

    # gensim reads only the kind that is called real.
    mmwrite(file, vectors.matrix.astype(np.float64), symmetry="general")


def write_vocab_json(vectors: "Vectors", file: BinaryIO) -> None:
    columns = {term: column for column, term in enumerate(vectors.term_texts.to_pylist())}
    file.write(json.dumps(columns, ensure_ascii=False, indent=0).encode() + b"\n")


def label_numbers(vectors: "Vectors") -> dict[str, str]:
    """SVMlight's labels are numbers: the labels themselves where they can be, else 0, 1, ... in order.

    The labels that the model learned with decide, so that a test set agrees with its training set.
    """
    if (labels := vectors.column("label")) is None:
        return {}
    own = sorted(pc.unique(labels.drop_null()).to_pylist())
    learned = vectors.model.labels or own
    are_numbers = all(map(_NUMBER.fullmatch, learned)) and len(set(map(float, learned))) == len(learned)
    numbers = {name: name if are_numbers else str(place) for place, name in enumerate(learned)}
    taken = set(map(float, numbers.values()))
    for name in own if are_numbers else ():
        if _NUMBER.fullmatch(name) and float(name) not in taken:
            numbers[name] = name
            taken.add(float(name))
    unused = (number for number in count(len(numbers)) if number not in taken)
    return numbers | {name: str(next(unused)) for name in own if name not in numbers}


def write_svmlight(vectors: "Vectors", file: BinaryIO, numbers: dict[str, str]) -> None:
    labels = vectors.column("label")
    targets = ["0"] * vectors.shape[0]
    for row, label in enumerate([] if labels is None else labels.to_pylist()):
        if label is None:
            raise BowError(
                f"{vectors.name}: row {row} has no label, and SVMlight needs one for every row or none."
            )
        targets[row] = numbers[label]
    for rows, piece in _pieces(vectors):
        cells = glue(" ", to_arrow(piece.indices + 1).cast(STRING), ":", to_arrow(piece.data).cast(STRING))
        file.write(
            to_lines(glue(from_texts(targets[rows[0] : rows[-1] + 1]), join_rows(cells, piece.indptr, "")))
        )


def write_parquet(vectors: "Vectors", file: BinaryIO) -> None:
    import pyarrow.parquet

    tables = _long_tables(vectors)
    first = next(tables)
    with pyarrow.parquet.ParquetWriter(file, first.schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def write_csv(vectors: "Vectors", file: BinaryIO, long: bool) -> None:
    # The byte order mark is what tells Excel that this is UTF-8.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    csv.writer(text).writerows(_long_lines(vectors) if long else _wide_lines(vectors))
    text.detach()


def _wide_lines(vectors: "Vectors") -> Iterator[list[object]]:
    terms = vectors.term_texts.to_pylist()
    named = columns_of(vectors.documents)
    if len(named) + len(terms) > _SHEET_COLUMNS:
        raise UsageError(
            f"{vectors.name}: {len(terms):,} terms are more columns than a spreadsheet has. "
            f"Add {option('long', 'true')} for a line for each value, "
            f"or make the folder with {option('vocabulary.max_terms')}."
        )
    yield [_as_text(name) for name in (*(f"({name})" if name in terms else name for name in named), *terms)]
    matrix = vectors.matrix
    for row, names in enumerate(zip(*(column.to_pylist() for column in named.values()), strict=True)):
        cells: list[object] = [0] * len(terms)
        stored = slice(*matrix.indptr[row : row + 2])
        for column, value in zip(matrix.indices[stored].tolist(), matrix.data[stored].tolist(), strict=True):
            cells[column] = value
        yield [*map(_as_text, names), *cells]


def _long_lines(vectors: "Vectors") -> Iterator[Sequence[object]]:
    for index, table in enumerate(_long_tables(vectors)):
        if not index:
            yield table.column_names
        columns = (
            map(_as_text, each.to_pylist()) if each.type == STRING else each.to_pylist()
            for each in table.columns
        )
        yield from zip(*columns, strict=True)


def _as_text(cell: str | None) -> str | None:
    return f"'{cell}" if cell and _NOT_SAFE_IN_A_CELL.match(cell) else cell


def _long_tables(vectors: "Vectors") -> Iterator[pa.Table]:
    """A line for each stored value, and one with no term for each empty row."""
    ids, labels = vectors.column("id"), vectors.column("label")
    vocabulary = vectors.model.vocabulary
    nothing = np.empty(0, np.int64), Rows(np.empty(0), np.empty(0, np.int32), np.zeros(1, np.int64))
    for numbers, piece in _pieces(vectors) if vectors.shape[0] else [nothing]:
        lengths = lengths_of(piece.indptr)
        rows = numbers.repeat(np.maximum(lengths, 1))
        filled = (lengths > 0).repeat(np.maximum(lengths, 1))
        places = pa.array(filled.cumsum() - 1, mask=~filled)
        columns = to_arrow(piece.indices).take(places)
        yield pa.table(
            {"row": to_arrow(rows), "id": take(ids, rows)}
            | ({} if labels is None else {"label": take(labels, rows)})
            | {"column": columns}
            | ({} if vocabulary is None else {"term": vocabulary.terms.take(columns)})
            | {"value": to_arrow(piece.data).take(places)}
        )


def _pieces(vectors: "Vectors") -> Iterator[tuple[Ints, Rows]]:
    start = 0
    for piece in vectors.rows(_VALUES_A_PIECE):
        yield np.arange(start, start := start + len(piece.indptr) - 1), piece
