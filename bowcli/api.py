"""bow from Python."""

import os
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from enum import Enum
from functools import cached_property
from numbers import Number
from pathlib import PurePath
from typing import Any
from uuid import UUID

import numpy as np
from scipy.sparse import csr_matrix

from bowcli import pipeline
from bowcli.arrays.arrow import from_optional, from_texts
from bowcli.config.python_entries import is_column, unboxed
from bowcli.config.resolve import Config, config_entries, resolve
from bowcli.config.settings import Settings
from bowcli.corpus import Corpus
from bowcli.errors import UsageError, warn
from bowcli.matrix.model import Model
from bowcli.matrix.rows import RowStream
from bowcli.reading.ledger import Documents
from bowcli.reading.memory import is_missing
from bowcli.running.options import RunOptions, workers
from bowcli.store import layout
from bowcli.store.folder import Folder
from bowcli.store.staging import staged_folder
from bowcli.store.writing import Origin, Output, write_output
from bowcli.text.chain import Chain

Texts = Iterable[str | None]
_HAS_PLAIN_TEXT = (str, Number, np.bool_, np.datetime64, date, UUID, PurePath, Enum)


class Transformer:
    """A fitted model, ready for any number of calls."""

    def __init__(self, model: Model, jobs: int | None, cache: bool) -> None:
        self.model, self._jobs, self._cache = model, jobs, cache
        if model.vocabulary is not None:
            model.vocabulary.serves_many_calls = True

    def __reduce__(self) -> tuple[Any, ...]:
        return Transformer, (self.model, self._jobs, self._cache)

    @cached_property
    def run(self) -> RunOptions:
        return _run_options(self._jobs, self._cache)

    @cached_property
    def _chain(self) -> Chain:
        return Chain(self.model.settings, self.run)

    def __call__(self, texts: Texts) -> csr_matrix:
        corpus = Corpus.of_texts(texts, self.run)
        output, _ = pipeline.transform(corpus, self.model, self._chain)
        warn(*corpus.notes)
        return output.matrix.to_csr()


class Vectors:
    """A matrix, and all that it takes to vectorize more text the same way."""

    def __init__(
        self,
        matrix: csr_matrix,
        transformer: Transformer,
        documents: Documents | None,
        origin: Origin,
        kind: str = layout.DOCUMENT_TERM,
    ) -> None:
        self.matrix, self._origin = matrix, origin
        self._transformer, self._documents, self._kind = transformer, documents, kind

    def __repr__(self) -> str:
        return "<bowcli.Vectors: {:,} rows by {:,} columns>".format(*self.matrix.shape)

    @cached_property
    def vocabulary(self) -> list[str] | None:
        """The terms in column order, or None if the columns are hashed."""
        vocabulary = self._transformer.model.vocabulary
        return None if vocabulary is None else list(vocabulary.terms.to_pylist())

    @cached_property
    def ids(self) -> list[str]:
        """Each row's id. By default it is the row's number, from 0."""
        if self._documents is None:
            return list(map(str, range(self.matrix.shape[0])))
        return list(self._documents.ids.to_pylist())

    @cached_property
    def labels(self) -> list[str | None] | None:
        """Each row's label, or None if no row has one."""
        if self._documents is None or self._documents.labels is None:
            return None
        return list(self._documents.labels.to_pylist())

    def transform(self, texts: Texts) -> csr_matrix:
        """Vectorize new texts with the same tokenizer, columns and idf."""
        if self._kind == layout.COOCCURRENCE:
            raise UsageError("This is a term by term matrix from bow cooccur, so it cannot transform texts.")
        return self._transformer(texts)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write an output folder, as `bow vectorize -o` does."""
        model = self._transformer.model
        if self.matrix.shape != (len(self.ids), model.width) or len(self.labels or self.ids) != len(self.ids):
            raise UsageError(
                "The matrix no longer fits its ids, labels or vocabulary, so it cannot be saved."
            )
        documents = Documents(from_texts(self.ids), from_optional(self.labels) if self.labels else None)
        # The caller may have changed the matrix, and the format promises canonical CSR.
        matrix = csr_matrix(self.matrix, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        output = Output(self._kind, model, RowStream.of(matrix), [documents], self._origin)
        with staged_folder(os.fspath(folder)) as staging:
            write_output(staging, output, replace(self._transformer.run, scratch=staging))


def vectorize(
    texts: Texts,
    config: Config = None,
    *,
    ids: Iterable[object] | None = None,
    labels: Iterable[object] | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Vectors:
    """Learn a vocabulary and vectorize `texts`. `config` is a path, a preset's name or a mapping."""
    matrix, transformer, origin = fit(texts, resolve(config_entries(config)).settings, jobs, cache)
    vectors = Vectors(matrix, transformer, None, origin)
    if ids is not None:
        vectors.ids = [id or str(row) for row, id in enumerate(_one_a_row("ids", ids, matrix))]
    if labels is not None and any(names := _one_a_row("labels", labels, matrix)):
        vectors.labels = names
    return vectors


def load(folder: str | os.PathLike[str], *, jobs: int | None = None, cache: bool = True) -> Vectors:
    """Read an output folder."""
    stored = Folder(os.fspath(folder))
    return Vectors(
        stored.matrix, Transformer(stored.model, jobs, cache), stored.documents, stored.origin, stored.kind
    )


def fit(
    texts: Texts, settings: Settings, jobs: int | None, cache: bool
) -> tuple[csr_matrix, Transformer, Origin]:
    corpus = Corpus.of_texts(texts, _run_options(jobs, cache))
    output, _ = pipeline.vectorize(corpus, settings)
    warn(*corpus.notes)
    return output.matrix.to_csr(), Transformer(output.model, jobs, cache), output.origin


def _one_a_row(name: str, values: Iterable[object], matrix: csr_matrix) -> list[str | None]:
    if not is_column(values):
        raise UsageError(f"{name} must be a list or one column, with a value for each text.")
    if len(values := list(map(unboxed, values))) != matrix.shape[0]:
        raise UsageError(
            f"There are {len(values):,} {name} for {matrix.shape[0]:,} texts. Give one for each."
        )
    for row, value in enumerate(values):
        if not (isinstance(value, _HAS_PLAIN_TEXT) or is_missing(value)):
            raise UsageError(f"{name}[{row}] is of type {type(value).__name__}. Give a string or a number.")
    return [None if is_missing(value) else str(value) or None for value in values]


def _run_options(jobs: int | None, cache: bool) -> RunOptions:
    if jobs == 0:
        raise UsageError("jobs cannot be 0. Use None or -1 for every core.")
    run = RunOptions(cache=cache)
    return run if jobs is None else replace(run, jobs=jobs if jobs > 0 else max(1, workers(None) + 1 + jobs))
