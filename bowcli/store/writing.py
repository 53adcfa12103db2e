"""The files of an output folder."""

import json
import os
import zlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from bowcli.arrays.arrow import to_lines
from bowcli.matrix.model import Model
from bowcli.matrix.rows import RowStream
from bowcli.reading.ledger import Documents
from bowcli.running.options import RunOptions
from bowcli.store import layout, npz
from bowcli.store.docs import format_documents
from bowcli.version import VERSION

_TERMS_A_PIECE = 1 << 18


@dataclass(frozen=True)
class Output:
    kind: str
    model: Model
    matrix: RowStream
    documents: Iterable[Documents]


def write_output(folder: str, output: Output, run: RunOptions) -> None:
    """Write into a staging folder."""
    model = output.model
    with ThreadPoolExecutor(1) as beside:
        others = beside.submit(_write_all_but_matrix, folder, output)
        path = os.path.join(folder, layout.MATRIX)
        checksums = {
            layout.MATRIX: npz.write_matrix(path, output.matrix, model.settings.output.compress, run)
        }
    manifest = {
        "written_by": "bow",
        "format_version": layout.FORMAT_VERSION,
        "kind": output.kind,
        "versions": {"bow": VERSION, **model.versions},
        "shape": output.matrix.shape,
        "totals": {"stored": output.matrix.stored, "documents": model.documents, "count": model.occurrences},
        "files": checksums | others.result(),
        "settings": model.settings.to_mapping(),
    }
    with open(
        os.path.join(folder, layout.MANIFEST), "w", encoding="utf-8", errors="backslashreplace"
    ) as file:
        file.write(json.dumps(manifest, ensure_ascii=False, indent=2) + "\n")


def _write_all_but_matrix(folder: str, output: Output) -> dict[str, int]:
    model = output.model
    stats = {"df": model.df, "count": model.count} | ({} if model.idf is None else {"idf": model.idf})
    checksums = {
        layout.STATS: npz.write_arrays(
            os.path.join(folder, layout.STATS), stats, model.settings.output.compress
        ),
        layout.DOCS: _write(os.path.join(folder, layout.DOCS), map(format_documents, output.documents)),
    }
    if model.vocabulary is not None:
        terms = model.vocabulary.terms
        pieces = (terms[start : start + _TERMS_A_PIECE] for start in range(0, len(terms), _TERMS_A_PIECE))
        checksums[layout.VOCAB] = _write(os.path.join(folder, layout.VOCAB), map(to_lines, pieces))
    return checksums


def _write(path: str, pieces: Iterable[memoryview]) -> int:
    checksum = 0
    with open(path, "wb") as file:
        for piece in pieces:
            file.write(piece)
            checksum = zlib.crc32(piece, checksum)
    return checksum
