"""The matrix or the vocabulary, in another program's format."""

import os
from collections.abc import Callable
from functools import partial
from typing import BinaryIO

from bowcli.config.kinds import choice
from bowcli.config.resolve import PathName
from bowcli.errors import UsageError, option, warn
from bowcli.store import exports
from bowcli.store.staging import staged_file
from bowcli.vectors import Vectors
from bowcli.verbs.arguments import check

FORMATS = ("mtx", "svmlight", "csv", "parquet", "vocab-json")


def export(vectors: Vectors, to: str, output: PathName, *, long: bool) -> dict[str, str]:
    check("to", to, choice(*FORMATS))
    if long and to != "csv":
        raise UsageError(f"{option('long')} has no effect with {option('to', to)}. Remove it.")
    numbers = exports.label_numbers(vectors) if to == "svmlight" else {}
    if list(numbers) != list(numbers.values()) and vectors.origin.transformed and not vectors.model.labels:
        warn(f"{vectors.name}: its training folder lists no labels, so their numbers are its own.")
    writers: dict[str, Callable[[Vectors, BinaryIO], None]] = {
        "mtx": exports.write_mtx,
        "svmlight": partial(exports.write_svmlight, numbers=numbers),
        "csv": partial(exports.write_csv, long=long),
        "parquet": exports.write_parquet,
        "vocab-json": exports.write_vocab_json,
    }
    with staged_file(os.fspath(output), vectors.files) as file:
        writers[to](vectors, file)
    return numbers
