"""The stages in order: count, select, weight. Reading comes before them and writing after."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from bowcli.arrays.ragged import Ints
from bowcli.arrays.sorting import inverse
from bowcli.config import settings as sections
from bowcli.config.settings import Settings
from bowcli.corpus import Corpus
from bowcli.errors import BowError, counted
from bowcli.matrix.counting import Counted, count_terms
from bowcli.matrix.model import Model, columns_in
from bowcli.matrix.rows import Rows, RowStream
from bowcli.matrix.selecting import Step, select
from bowcli.matrix.tally import Tally, tally_of
from bowcli.matrix.vocabulary import Vocabulary, fixed_vocabulary
from bowcli.matrix.weighting import idf_of, weigh
from bowcli.reading.ledger import Documents
from bowcli.running.executors import in_threads
from bowcli.running.options import RunOptions
from bowcli.running.spool import Spool
from bowcli.store import layout
from bowcli.store.writing import Output
from bowcli.terms.analyzer import Analyzer, analyzer_for
from bowcli.tokenizers.versions import token_versions


@dataclass
class Summary:
    documents: int
    steps: list[Step] = field(default_factory=list)
    unknown_share: float | None = None  # of the occurrences, where the columns were fixed beforehand
    empty_rows: int = 0  # known once the matrix has been consumed


@dataclass(frozen=True)
class Counts:
    tally: Tally
    documents: Iterable[Documents]
    run: RunOptions
    why_empty: str = "every shard is empty."


def vectorize(corpus: Corpus, settings: Settings, kind: str = layout.DOCUMENT_TERM) -> tuple[Output, Summary]:
    fixed = fixed_vocabulary(settings)
    counts = count(corpus, analyzer_for(settings, corpus.run), settings.vocabulary.order != "sorted")
    return fit_and_weigh(counts, settings, token_versions(settings.tokenizer), fixed, kind)


def transform(corpus: Corpus, model: Model, analyzer: Analyzer | None = None) -> tuple[Output, Summary]:
    counts = count(corpus, analyzer or analyzer_for(model.settings, corpus.run), note_first=False)
    corpus.notes += _version_changes(model)
    columns = columns_in(model.vocabulary, counts.tally)
    summary = Summary(counts.tally.documents, unknown_share=_unknown_share(counts.tally, columns))
    return Output(
        layout.DOCUMENT_TERM, model, _weighted(counts, columns, model, summary), counts.documents
    ), summary


def as_shard(settings: Settings) -> Settings:
    """The settings under which nothing is lost that a later merge could need."""
    buckets = settings.vocabulary.hash_buckets
    vocabulary = sections.Vocabulary(hash_buckets=buckets, order="sorted" if buckets else "first-seen")
    output = replace(settings.output, dtype=None)
    return replace(settings, vocabulary=vocabulary, weighting=sections.Weighting(), output=output)


def count(
    corpus: Corpus, analyzer: Analyzer, note_first: bool, counter: Callable[..., Counted] = count_terms
) -> Counts:
    counts = gather(corpus.analyze(analyzer, partial(counter, note_first=note_first)), corpus.run)
    return replace(counts, why_empty=corpus.emptied_by.value)


def gather(batches: Iterable[tuple[Documents | None, Counted]], run: RunOptions) -> Counts:
    all_documents = Spool[Documents](run.memory_bytes // 16, run.scratch)

    def set_documents_aside() -> Iterator[Counted]:
        for documents, batch in batches:
            if documents:
                all_documents.append(
                    documents, sum(column.nbytes for column in documents if column is not None)
                )
            yield batch

    return Counts(tally_of(set_documents_aside(), run), all_documents, run)


def fit_and_weigh(
    counts: Counts, settings: Settings, versions: dict[str, str], fixed: Vocabulary | None, kind: str
) -> tuple[Output, Summary]:
    model, columns, summary = fit(counts, settings, versions, fixed, may_be_empty=kind == layout.SHARD)
    return Output(kind, model, _weighted(counts, columns, model, summary), counts.documents), summary


def fit(
    counts: Counts,
    settings: Settings,
    versions: dict[str, str],
    fixed: Vocabulary | None,
    may_be_empty: bool = False,
) -> tuple[Model, Ints, Summary]:
    """The model, and the column of each of the tally's terms or -1."""
    if not may_be_empty:
        _refuse_nothing(counts, needs_terms=fixed is None)
    tally = counts.tally
    summary = Summary(tally.documents)
    vocabulary, buckets = fixed, settings.vocabulary.hash_buckets
    if fixed or buckets:
        columns = columns_in(fixed, tally)
        ids: Ints = np.flatnonzero(columns >= 0)
        df: Ints = np.zeros(buckets or len(fixed or ()), np.int64)
        totals = np.zeros_like(df)
        df[columns[ids]], totals[columns[ids]] = tally.stats.df[ids], tally.stats.total[ids]
        summary.unknown_share = _unknown_share(tally, columns) if fixed else None
    else:
        ids, summary.steps = select(tally, settings.vocabulary)
        columns = inverse(ids, len(tally.lexicon))
        vocabulary = Vocabulary(tally.lexicon, ids)
        df, totals = tally.stats.df.take(ids), tally.stats.total.take(ids)
    idf = idf_of(df, tally.documents, settings.weighting)
    return (
        Model(settings, versions, vocabulary, df, totals, idf, tally.documents, int(totals.sum())),
        columns,
        summary,
    )


def _weighted(counts: Counts, columns: Ints, model: Model, summary: Summary) -> RowStream:
    if model.idf is not None and model.settings.weighting.idf != "smooth":
        # An idf of 0 would store zeros.
        columns = np.where(model.idf[columns] > 0, columns, np.int32(-1))

    def finish(batch: tuple[Rows, Ints]) -> Rows:
        rows = batch[0].in_columns(columns.take(batch[1]), model.width)
        weights = weigh(rows, model.idf, model.average_length, model.settings.weighting)
        return Rows(weights.astype(model.dtype, copy=False), rows.indices, rows.indptr)

    def pieces() -> Iterator[Rows]:
        for piece in in_threads(finish, counts.tally.batches(), counts.run.jobs):
            summary.empty_rows += int(np.count_nonzero(piece.indptr[1:] == piece.indptr[:-1]))
            yield piece

    stored = int(counts.tally.stats.df.sum(where=columns >= 0))
    return RowStream((counts.tally.documents, model.width), stored, model.dtype, pieces())


def _unknown_share(tally: Tally, columns: Ints) -> float:
    return int(tally.stats.total.sum(where=columns < 0)) / max(1, tally.occurrences)


def _version_changes(model: Model) -> list[str]:
    installed = token_versions(model.settings.tokenizer)
    return [
        f"The vocabulary was made with {name} {version}, and this is {installed.get(name)}. "
        "Some tokens may differ."
        for name, version in model.versions.items()
        if installed.get(name) != version
    ]


def _refuse_nothing(counts: Counts, needs_terms: bool) -> None:
    if not counts.tally.documents:
        raise BowError("The input has no documents. Check the paths, and --format.")
    if needs_terms and not counts.tally.occurrences:
        raise BowError(f"No terms in {counted(counts.tally.documents, 'document')}: {counts.why_empty}")
