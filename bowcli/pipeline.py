"""The stages in order: count, fit, weigh. Reading comes before them and writing after."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from bowcli.config.settings import Settings
from bowcli.corpus import Corpus
from bowcli.errors import BowError, counted
from bowcli.matrix.assembling import assemble
from bowcli.matrix.counting import Counted, count_terms
from bowcli.matrix.fitting import Fit, learn, look_up
from bowcli.matrix.model import Model
from bowcli.matrix.summary import Summary
from bowcli.matrix.tally import Tally, tally_of
from bowcli.matrix.vocabulary import Vocabulary, fixed_vocabulary
from bowcli.reading.ledger import Documents
from bowcli.running.options import RunOptions
from bowcli.running.spool import Spool
from bowcli.store import layout
from bowcli.store.writing import Origin, Output
from bowcli.text.chain import Chain
from bowcli.text.versions import changes_since, token_versions


@dataclass(frozen=True)
class Counts:
    tally: Tally
    documents: Iterable[Documents]
    run: RunOptions
    why_empty: str = "every shard is empty."


def vectorize(corpus: Corpus, settings: Settings, kind: str = layout.DOCUMENT_TERM) -> tuple[Output, Summary]:
    counts, fit = count_and_fit(corpus, settings, kind)
    return weigh(counts, fit, kind)


def transform(corpus: Corpus, model: Model, chain: Chain | None = None) -> tuple[Output, Summary]:
    chain = chain or Chain(model.settings, corpus.run)
    counts = gather(corpus.analyze(chain, partial(count_terms, note_first=False)), corpus.run)
    corpus.notes += changes_since(model.versions, model.settings.tokenizer)
    return weigh(counts, look_up(counts.tally, model), layout.DOCUMENT_TERM, transformed=True)


def count_and_fit(
    corpus: Corpus, settings: Settings, kind: str, counter: Callable[..., Counted] = count_terms
) -> tuple[Counts, Fit]:
    fixed = fixed_vocabulary(settings)
    counter = partial(counter, note_first=settings.vocabulary.order != "sorted")
    counts = gather(corpus.analyze(Chain(settings, corpus.run), counter), corpus.run)
    counts = replace(counts, why_empty=corpus.emptied_by.reason)
    return counts, fit_to(counts, settings, token_versions(settings.tokenizer), fixed, kind)


def gather(batches: Iterable[tuple[Documents | None, Counted]], run: RunOptions) -> Counts:
    all_documents = Spool[Documents](run.memory_bytes // 32, run.scratch)

    def set_documents_aside() -> Iterator[Counted]:
        for documents, batch in batches:
            if documents:
                all_documents.append(documents, documents.nbytes)
            yield batch

    return Counts(tally_of(set_documents_aside(), run), all_documents, run)


def fit_to(
    counts: Counts, settings: Settings, versions: dict[str, str], fixed: Vocabulary | None, kind: str
) -> Fit:
    tally = counts.tally
    if kind != layout.SHARD:
        if not tally.documents:
            raise BowError("The input has no documents. Check that whatever made it did its job.")
        if not tally.occurrences and fixed is None:
            raise BowError(f"No terms in {counted(tally.documents, 'document')}: {counts.why_empty}")
    return learn(tally, settings, versions, fixed)


def weigh(counts: Counts, fit: Fit, kind: str, transformed: bool = False) -> tuple[Output, Summary]:
    summary = Summary(counts.tally, fit)
    matrix = summary.watching(assemble(counts.tally, fit, counts.run.jobs))
    return Output(kind, fit.model, matrix, counts.documents, Origin(transformed, summary.left_out)), summary
