"""JSON values as records. Python's own parser defines what JSON means here."""

import json
from collections.abc import Iterable
from typing import Any

from bowcli import limits
from bowcli.arrays.arrow import from_optional
from bowcli.errors import option, quoted
from bowcli.reading.fields import Field, Layout, Path
from bowcli.reading.parts import BadRecord, Problem, Records

_TOO_DEEP = f"JSON is nested more than {limits.JSON_DEPTH} levels deep. Flatten the record."


class Integer(str):
    """A whole number, kept as it was written."""


# Numbers stay text, and the NaN that pandas writes for a missing value is null.
_DECODER = json.JSONDecoder(parse_int=Integer, parse_float=str, parse_constant=lambda _: None, strict=False)


def parse_at(text: str, start: int) -> tuple[Any, int]:
    """The value that begins at `start`, and where it ends."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        raise BadRecord(_TOO_DEEP) from None
    if text.count("{", start, end) + text.count("[", start, end) > limits.JSON_DEPTH:
        _check_depth(value)
    return value, end


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(limits.JSON_DEPTH + 1):
        nested = [item for item in level if isinstance(item, dict | list)]
        if not nested:
            return
        level = [inner for item in nested for inner in (item.values() if isinstance(item, dict) else item)]
    raise BadRecord(_TOO_DEEP)


def not_json(error: json.JSONDecodeError, cure: str) -> str:
    return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}. {cure}"


def value_of(field: Field, record: dict[str, Any]) -> str | None:
    value: Any = record
    for key in field.path:
        if value is None:
            return None
        if not isinstance(value, dict) or key not in value:
            if field.required:
                raise BadRecord(field.missing_from(record))
            return None
        value = value[key]
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        return json.dumps(value)
    if not field.required:
        return json.dumps(value, ensure_ascii=False)
    kind = "a list" if isinstance(value, list) else "an object"
    raise BadRecord(
        f"{quoted('.'.join(field.path))} holds {kind}, not text. Choose another with {field.flag}."
    )


def to_records(values: Iterable[tuple[int, Any]], layout: Layout) -> Records:
    """`values` are (line, parsed value) pairs, with a BadRecord in place of one that did not parse."""
    fields = layout.fields
    rows, problems = [], []
    for line, value in values:
        try:
            if isinstance(value, BadRecord):
                raise value
            if not isinstance(value, dict):
                raise BadRecord(
                    'a record must be an object, such as {"text": "..."}. '
                    f"A file that is one array of them needs {option('input.format', 'json')}."
                )
            rows.append([value_of(field, value) for field in fields])
        except BadRecord as fault:
            problems.append(Problem(line, str(fault)))
    places: dict[Path, int] = {field.path: place for place, field in enumerate(fields)}
    records = layout.records(lambda path: from_optional([row[places[path]] for row in rows]))
    records.problems = problems
    return records
