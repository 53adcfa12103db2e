"""An output folder, read back. Each file is read when first needed, and checked against the manifest."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow.compute as pc

from bowcli.arrays.arrow import Strings, from_lines, scalar, to_mask
from bowcli.arrays.ragged import Ints
from bowcli.config.python_entries import from_mapping
from bowcli.config.resolve import resolve
from bowcli.errors import BowError, UsageError, listed, quoted
from bowcli.matrix.model import Model
from bowcli.matrix.rows import Rows
from bowcli.matrix.vocabulary import Vocabulary
from bowcli.reading.ledger import Documents
from bowcli.store import layout, npz
from bowcli.store.docs import parse_documents
from bowcli.store.manifest import is_intact, migrated
from bowcli.store.snapshot import Snapshot
from bowcli.store.writing import Origin

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_DESCRIPTIONS = {
    layout.DOCUMENT_TERM: "a matrix of documents, from bow vectorize or transform",
    layout.SHARD: "a shard, from bow vectorize --counts-only",
    layout.COOCCURRENCE: "a term by term matrix, from bow cooccur",
}


class Folder:
    def __init__(self, path: str, kinds: tuple[str, ...] = layout.KINDS) -> None:
        self.path = path
        if not os.path.isdir(path):
            raise UsageError(f"{path}: no such folder. Name the folder that bow vectorize wrote with -o.")
        self._snapshot, self._archives = Snapshot(path), dict[str, zipfile.ZipFile]()
        manifest = None
        with suppress(OSError):
            manifest = layout.parse_manifest(self._snapshot.file(layout.MANIFEST).read())
        if manifest is None:
            raise BowError(
                f"{path}: it has no readable bow {layout.MANIFEST}. Make it again with bow vectorize."
            )
        with self._reading(layout.MANIFEST):
            if (version := manifest["format_version"]) > layout.FORMAT_VERSION:
                raise BowError(
                    f"{path}: it has format {version}, "
                    f"and this bow reads up to {layout.FORMAT_VERSION}. Upgrade bow."
                )
            if not is_intact(manifest):
                raise ValueError("it was edited")
            manifest = migrated(manifest)
            self.origin = Origin(manifest["transformed"], manifest["totals"]["left_out"])
            self.kind: str = manifest["kind"]
            description = _DESCRIPTIONS[self.kind]
            self.shape = int(manifest["shape"][0]), int(manifest["shape"][1])
            self.totals = {name: int(manifest["totals"][name]) for name in ("stored", "documents", "count")}
            self.versions: dict[str, str] = dict(manifest["versions"])
            entries = from_mapping(manifest["settings"], layout.MANIFEST)
            self.settings = resolve([entry for entry in entries if entry.raw is not None]).settings
            self.learned_labels: tuple[str, ...] = tuple(manifest["labels"])
            self.checksums: dict[str, int] = dict(manifest["files"])
        if self.kind not in kinds:
            raise UsageError(f"{path}: it is {description}. This needs {_DESCRIPTIONS[kinds[0]]}.")
        # A run that was killed leaves no matrix, and then nothing else here can be trusted.
        with self._archive(layout.MATRIX):
            pass

    def closed(self) -> "Folder":
        """It keeps what the manifest says. A merge may have more shards than a process can hold open."""
        self._snapshot.close()
        return self

    def reopened(self) -> "Folder":
        again = Folder(self.path)
        if (again.checksums, again.settings) != (self.checksums, self.settings):
            raise BowError(f"{self.path}: it changed during the run. Run again once nothing is writing it.")
        return again

    @property
    def files(self) -> list[str]:
        return [
            os.path.join(self.path, name)
            for name in layout.NAMES
            if name in (layout.MANIFEST, *self.checksums)
        ]

    @property
    def token_versions(self) -> dict[str, str]:
        return {name: version for name, version in self.versions.items() if name != "bow"}

    @cached_property
    def model(self) -> Model:
        hashed = self.settings.vocabulary.hash_buckets
        vocabulary = None if hashed else Vocabulary.of(from_lines(self._bytes(layout.VOCAB)))
        with self._archive(layout.STATS) as archive:
            df, count = npz.read_array(archive, "df"), npz.read_array(archive, "count")
            idf = npz.read_array(archive, "idf") if "idf.npy" in archive.namelist() else None
        return Model(
            self.settings,
            self.token_versions,
            vocabulary,
            df,
            count,
            idf,
            self.totals["documents"],
            self.totals["count"],
            self.learned_labels,
        )

    @property
    def terms(self) -> Strings:
        if self.model.vocabulary is None:
            raise UsageError(
                f"{self.path}: its columns are hashed, so it has no terms. "
                "Make it without vocabulary.hash_buckets."
            )
        return self.model.vocabulary.terms

    @cached_property
    def documents(self) -> Documents:
        return parse_documents(self._bytes(layout.DOCS))

    @property
    def labels(self) -> Strings:
        if self.documents.labels is None:
            raise BowError(f"{self.path}: its documents have no labels. Make it again with --label-field.")
        return self.documents.labels

    def chosen_rows(self, id: str | None, row: int | None) -> Ints:
        """The one row that an id or a number picks, or with neither every row."""
        if id is not None and row is not None:
            raise UsageError("--id and --row both choose a row. Give one of them.")
        if row is not None and row >= self.shape[0]:
            raise UsageError(
                f"{self.path}: it has no row {row}. Its {self.shape[0]:,} rows are counted from 0."
            )
        if id is None:
            return np.arange(self.shape[0]) if row is None else np.array([row])
        rows = np.flatnonzero(to_mask(pc.equal(self.documents.ids, scalar(id))))
        if len(rows) > 1:
            raise BowError(
                f"{self.path}: the id {quoted(id)} is on rows {listed(rows)}. Choose one with --row."
            )
        if not len(rows):
            firsts = listed(self.documents.ids[:3].to_pylist())
            raise BowError(
                f"{self.path}: no row has the id {quoted(id)}. The first ids in {layout.DOCS} are: {firsts}."
            )
        return rows

    @cached_property
    def matrix(self) -> "csr_matrix":
        from scipy.sparse import csr_matrix

        with self._archive(layout.MATRIX) as archive:
            arrays = tuple(npz.read_array(archive, name) for name in ("data", "indices", "indptr"))
            matrix = csr_matrix(arrays, self.shape)
            matrix.check_format()  # SciPy's own code trusts every index
        return matrix

    @cached_property
    def own_statistics(self) -> tuple[Ints, Ints | None]:
        """Each column's df and count in this folder's own documents. Weights do not tell the count."""
        model, weighting = self.model, self.settings.weighting
        if self.origin.transformed is False or self.kind == layout.COOCCURRENCE:
            return model.df, model.count
        df, sums = np.zeros(model.width, np.int64), np.zeros(model.width)
        for rows in self.rows(max(1 << 20, model.width)):
            df += np.bincount(rows.indices, minlength=model.width)
            sums += np.bincount(rows.indices, rows.data, model.width)
        if weighting.scheme == "count" and weighting.is_whole:
            return df, sums.astype(np.int64)
        # Format 1 does not say where its rows came from, but other documents would have other dfs.
        stored_df = model.df if model.idf is None else np.where(model.idf > 0, model.df, 0)
        if self.origin.transformed is None and self.shape[0] == model.documents and (df == stored_df).all():
            return model.df, model.count
        return df, None

    def rows(self, size: int) -> Iterator[Rows]:
        with self._archive(layout.MATRIX) as archive:
            yield from npz.read_rows(archive, size)

    def _bytes(self, name: str) -> bytes:
        with self._reading(name):
            data = self._snapshot.file(name).read()
            self._check(name, zlib.crc32(data))
        return data

    @contextmanager
    def _archive(self, name: str) -> Iterator[zipfile.ZipFile]:
        with self._reading(name):
            if name not in self._archives:
                self._check(name, npz.checksum(archive := zipfile.ZipFile(self._snapshot.file(name))))
                self._archives[name] = archive
            yield self._archives[name]

    def _check(self, name: str, checksum: int) -> None:
        if checksum != self.checksums[name]:
            raise ValueError("it was changed, or comes from another run")

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except (
            OSError,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            EOFError,
            zipfile.BadZipFile,
            zlib.error,
        ) as error:
            if type(error) is BowError:
                raise
            reason = error.strerror if isinstance(error, OSError) else error
            raise BowError(
                f"{os.path.join(self.path, name)}: damaged or missing ({reason}). Make the folder again."
            ) from None
