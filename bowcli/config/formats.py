"""The input formats. A new one is a line here, and a module in `reading` that has `parts`."""

from typing import NamedTuple


class Format(NamedTuple):
    reader: str  # imported on demand, so that a run pays only for the parser that it needs
    extensions: tuple[str, ...]


FORMATS = {
    "text": Format("text", ()),
    "jsonl": Format("jsonl", (".jsonl", ".ndjson")),
    "json": Format("json_array", (".json",)),
    "csv": Format("delimited", (".csv",)),
    "tsv": Format("delimited", (".tsv", ".tab")),
    "parquet": Format("parquet", (".parquet", ".pq")),
}
