"""What the field settings mean, for every format that has fields."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from bowcli.arrays.arrow import Strings, byte_lengths, concat, glue, scalar, to_arrow
from bowcli.config.settings import InputSettings
from bowcli.errors import listed, option, quoted
from bowcli.reading.parts import BadInput, Records

# The keys that lead to a value.
Path = tuple[str, ...]
# A record, or a schema in its form: names, some of which hold further names.
Shape = Mapping[str, Any]


@dataclass(frozen=True)
class Field:
    path: Path
    flag: str
    required: bool

    def missing_from(self, shape: Shape) -> str:
        names = listed(_dotted_names(shape)) or "none"
        return (
            f"no field {quoted('.'.join(self.path))}. The fields are: {names}. Choose one with {self.flag}."
        )


@dataclass(frozen=True)
class Layout:
    texts: tuple[Field, ...]
    kept: dict[str, Field]

    @staticmethod
    def of(shape: Shape, settings: InputSettings) -> "Layout":
        def field(name: str, asked: str | None) -> Field:
            flag = option(f"input.{name}_field")
            _refuse_ambiguous_number(asked or name, shape, flag)
            path = locate(asked or name, shape) or tuple((asked or name).split("."))
            return Field(path, flag, required=asked is not None and (name, asked) != ("label", "folder"))

        return Layout(
            tuple(field("text", asked) for asked in settings.text_field or ("text",)),
            {name: field(name, asked) for name, asked in settings.kept_fields.items()},
        )

    @property
    def fields(self) -> tuple[Field, ...]:
        return (*self.texts, *self.kept.values())

    def present_in(self, schema: Shape, line: int | None) -> list[Path]:
        """The paths that a file with a fixed schema has. It must have all that are required."""
        present = []
        for field in self.fields:
            if locate(".".join(field.path), schema):
                present.append(field.path)
            elif field.required:
                raise BadInput(field.missing_from(schema), line)
        return list(dict.fromkeys(present))

    def records(self, column: Callable[[Path], Strings | None]) -> Records:
        """`column` gives a field's values as text, or None where there is no such field."""
        texts = [_null_as_empty(column(field.path)) for field in self.texts]
        kept = {name: _empty_as_null(column(field.path)) for name, field in self.kept.items()}
        return Records(
            glue(*texts, separator=" ") if len(texts) > 1 else texts[0],
            {name: values for name, values in kept.items() if values is not None},
        )


def _refuse_ambiguous_number(field: str, shape: Shape, flag: str) -> None:
    """pandas names its columns 0, 1, ..., so that "1" may be the first column or the second."""
    if field in shape and field.isdecimal() and locate(f"0{field}", shape) not in (None, (field,)):
        raise BadInput(
            f"{flag} {field} may be column number {field} or the column named {field}. "
            f"Write 0{field} for the former, or 0{list(shape).index(field) + 1} for the latter."
        )


def locate(field: str, shape: Shape) -> Path | None:
    """Find a field by its name, then by that name as people vary it, by number, or as a dotted path."""
    if field in shape:
        return (field,)
    if alike := [name for name in shape if folded(name) == folded(field)]:
        return (alike[0],)
    if field.isdecimal() and len(field) < 10 and 1 <= int(field) <= len(shape):
        return (list(shape)[int(field) - 1],)
    for dot in re.finditer(r"\.", field):
        outer = locate(field[: dot.start()], shape)
        inside = shape[outer[0]] if outer and len(outer) == 1 else None
        if outer and isinstance(inside, Mapping) and (inner := locate(field[dot.end() :], inside)):
            return outer + inner
    return None


def column_at(table: pa.Table, path: Path) -> pa.Array:
    column = concat(table.column(path[0]).chunks)
    for key in path[1:]:
        column = column.flatten()[column.type.get_field_index(key)]
    return column


def folded(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def _dotted_names(shape: Shape) -> list[str]:
    names = []
    for name, value in shape.items():
        inner = _dotted_names(value) if isinstance(value, Mapping) else []
        names += [f"{name}.{rest}" for rest in inner] or [name]
    return names


def _null_as_empty(column: Strings) -> Strings:
    return pc.coalesce(column, scalar("")) if column.null_count else column


def _empty_as_null(column: Strings | None) -> Strings | None:
    if column is None or column.null_count == len(column):
        return None
    filled = byte_lengths(column) > 0
    return column if filled.all() else pc.case_when(pc.make_struct(to_arrow(filled)), column)
