"""docs.jsonl: each row's id and label."""

import json
import re
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from bowcli.arrays.arrow import STRING, Strings, concat, from_optional, from_texts, glue, scalar, to_utf8
from bowcli.reading.ledger import Documents

# JSON may hold these as they are, but terminals act on some, and line readers break at others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")
_MOST_LABELS = 10_000


def to_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    return text if text.isprintable() else _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def json_strings(strings: Strings) -> Strings:
    """Each string as JSON. Nulls stay null."""
    data = np.frombuffer(to_utf8(strings)[0], np.uint8)
    # 0xC2 and 0xE2 open the UTF-8 of the unsafe characters.
    if (data < ord(" ")).any() or any((data == byte).any() for byte in b'"\\\x7f\xc2\xe2'):
        return from_optional([None if text is None else to_json(text) for text in strings.to_pylist()])
    return glue('"', strings, '"')


def format_documents(documents: Documents) -> memoryview:
    label = (
        ""
        if documents.labels is None
        else pc.coalesce(glue(', "label": ', json_strings(documents.labels)), scalar(""))
    )
    return to_utf8(glue('{"id": ', json_strings(documents.ids), label, "}\n"))[0]


def distinct_labels(batches: Iterable[Documents]) -> list[str]:
    """In code-point order. So many that they are hardly classes count as none."""
    names: set[str] = set()
    for _, labels in batches:
        names.update([] if labels is None else pc.unique(labels.drop_null()).to_pylist())
        if len(names) > _MOST_LABELS:
            return []
    return sorted(names)


def parse_documents(data: bytes) -> Documents:
    if not data:
        return Documents(from_texts([]), None)
    table = pyarrow.json.read_json(
        pa.BufferReader(data),
        pyarrow.json.ReadOptions(use_threads=False, block_size=min(len(data) + 1, 1 << 30)),
        pyarrow.json.ParseOptions(pa.schema({"id": STRING, "label": STRING})),
    )
    ids, labels = (concat(column.chunks) for column in table.columns[:2])
    return Documents(ids, None if labels.null_count == len(labels) else labels)
