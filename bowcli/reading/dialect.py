"""How a CSV or TSV file is laid out: its separator, its quoting, and where its header stands."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from bowcli import limits
from bowcli.config.settings import InputSettings
from bowcli.errors import option
from bowcli.reading.fields import locate
from bowcli.reading.parts import BadInput

_ROWS_SEARCHED = 50


class Row(NamedTuple):
    line: int
    end: int  # in characters
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quoting: str  # as the setting
    padded: bool  # a space follows each separator, as people type it
    names: tuple[str, ...]
    widths: range  # the cells that a row may have, given that writers differ over a closing separator
    title_lines: int
    preamble: bytes  # all that comes before the data, the header included

    @property
    def quoted(self) -> bool:
        return self.quoting != "none"


def rows(text: str, delimiter: str, quoting: str, padded: bool = False) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_BYTES))
    line, next_line, end = 1, 1, 0

    def lines() -> Iterator[str]:
        nonlocal next_line, end
        for piece in io.StringIO(text, newline=""):
            end += len(piece)
            next_line += piece.endswith("\n")
            yield piece

    quotes: Literal[0, 3] = csv.QUOTE_NONE if quoting == "none" else csv.QUOTE_MINIMAL
    escape = "\\" if quoting == "backslash" else None
    for cells in csv.reader(
        lines(), delimiter=delimiter, quoting=quotes, escapechar=escape, skipinitialspace=padded
    ):
        yield Row(line, end, cells)
        line = next_line


def find_dialect(head: str, format: str, settings: InputSettings) -> Dialect | None:
    r"""The dialect of a file that starts with `head`, or None if it has no rows.

    Each usual separator is tried, and the one under which a row names the text's field wins:

    >>> dialect = find_dialect("Notes, 2020\n\nid;Text\n1;ant, bee\n", "csv", InputSettings())
    >>> dialect.delimiter, dialect.names, dialect.title_lines, dialect.preamble
    (';', ('id', 'Text'), 1, b'Notes, 2020\n\nid;Text\n')

    With no name to go by, it is the one that splits the rows alike:

    >>> find_dialect("1;ant, bee\n2;cow\n", "csv", InputSettings(header=False, text_field=("2",))).delimiter
    ';'
    """
    usual = "\t,;" if format == "tsv" else ",;\t|"
    delimiters = usual if settings.delimiter == "auto" else settings.delimiter
    tables = {each: list(islice(rows(head, each, settings.quoting), _ROWS_SEARCHED)) for each in delimiters}
    if not any(row.filled for row in tables[delimiters[0]]):
        return None
    names = [name for name in settings.text_field if settings.header and not name.isdecimal()]
    headers = [(each, row) for each, table in tables.items() for row in _rows_naming(names, table)]
    if headers:
        # A title may be the word "Text" too, so the widest header that fits the rows wins.
        delimiter, first = max(
            headers, key=lambda found: (_fits(found[1], tables[found[0]]), found[1].filled)
        )
    else:
        delimiter = _likeliest_delimiter(tables, format, settings)
        first = _first_row(tables[delimiter], settings)
    preamble = head[: first.end].encode() if settings.header else b""
    return _dialect(delimiter, settings.quoting, first, tables[delimiter], preamble)


def _rows_naming(names: list[str], table: list[Row]) -> Iterator[Row]:
    """Rows that hold the wanted names, and have nothing above them that could be data."""
    for index, row in enumerate(table if names else []):
        shape = dict.fromkeys(cell.strip(' "') for cell in row.cells)
        if all(locate(name, shape) for name in names):
            above = table[:index]
            is_sure = any(locate(name, shape) for name in ("id", "label") if name not in names)
            if is_sure or all(title.filled < row.filled for title in above) or not above[-1].filled:
                yield row
            return


def _fits(header: Row, table: list[Row]) -> bool:
    below = next((row for row in table if row.end > header.end and row.filled), header)
    return len(below.cells) == len(header.cells)


def _usual_width(table: list[Row]) -> tuple[int, int]:
    widths = Counter(len(row.cells) for row in table if row.filled)
    return max(widths.items(), key=lambda width: (width[1], width[0]), default=(1, 0))


def _last_column_wanted(settings: InputSettings) -> int:
    """The highest column that is asked for by number, or 0."""
    fields = (*settings.text_field, *filter(None, settings.kept_fields.values()))
    return max((int(field[:9]) for field in fields if field.isdecimal()), default=int(not settings.header))


def _likeliest_delimiter(tables: dict[str, list[Row]], format: str, settings: InputSettings) -> str:
    """With no names to go by, another separator than the format's own must split nearly every row alike."""
    own = next(iter(tables))
    best = max(tables, key=lambda each: _regularity(tables[each]))
    if best == own or _regularity(tables[best]) <= 0.6:
        return own
    if _last_column_wanted(settings) != 1:
        return best
    # One column of prose is full of commas, and they are no reason to doubt a TSV's extension.
    if format == "tsv" or _regularity(tables[best]) < 1:
        return own
    raise BadInput(
        f"every row has {best!r} in it, which may be the separator or part of the text. "
        f"Say which with {option('input.delimiter', best)} or {option('input.delimiter', ',')}"
    )


def _regularity(table: list[Row]) -> float:
    """The share of rows that have the usual number of cells, where the separator splits them at all."""
    width, count = _usual_width(table)
    return count / sum(row.filled > 0 for row in table) if width > 1 else 0


def _first_row(table: list[Row], settings: InputSettings) -> Row:
    """The header or the first row of data, where only the rows' shapes can tell it from a title."""
    width, wanted = _usual_width(table)[0], _last_column_wanted(settings)
    filled = [row for row in table if row.filled] or table
    for row, below in pairwise(table if settings.header and width > 1 else []):
        if row.filled > 1 or (row.filled and not row.cells[0].strip()):
            return row
        if not row.filled or not below.filled or not wanted or len(row.cells) < wanted:
            continue
        if len(row.cells) < width:
            return row
        raise BadInput(
            "this row may be a title or the header. Choose the columns by name, or remove a title.", row.line
        )
    return filled[-1] if settings.header and width > 1 else filled[0]


def _dialect(delimiter: str, quoting: str, first: Row, table: list[Row], preamble: bytes) -> Dialect:
    width = len(first.cells)
    padded = width > 1 and delimiter != " " and all(cell.startswith(" ") for cell in first.cells[1:])
    if not preamble:
        numbers = tuple(str(number + 1) for number in range(width))
        return Dialect(delimiter, quoting, False, numbers, range(width, width + 1), 0, b"")
    names = tuple(cell.strip().strip('"') if padded else cell.strip() for cell in first.cells)
    named = max((number + 1 for number, name in enumerate(names) if name), default=width)
    below = next((row.cells for row in table if row.end > first.end and row.filled), [])
    widest = width if any(below[width:]) else max(width, len(below))
    title_lines = sum(row.filled > 0 for row in table if row.end < first.end)
    return Dialect(delimiter, quoting, padded, names, range(named, widest + 1), title_lines, preamble)
