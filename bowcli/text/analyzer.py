"""The one road from texts to terms, which fitting, transforming and printing all take."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from bowcli.arrays.arrow import Strings
from bowcli.config.settings import Settings, VocabularySettings
from bowcli.running.options import RunOptions
from bowcli.text.filters import EmptiedBy, Filters
from bowcli.text.ngrams import Terms, ngrams_of
from bowcli.text.normalizing import Normalizer
from bowcli.text.tokenizers.base import Remarks
from bowcli.text.tokenizers.choose import choose_tokenizer
from bowcli.text.versions import token_versions
from bowcli.version import VERSION


class Findings(NamedTuple):
    remarks: Remarks
    emptied_by: EmptiedBy | None


class Analyzer:
    def __init__(self, settings: Settings, run: RunOptions) -> None:
        self._settings, self._run = settings, run
        self.normalizer = Normalizer(settings.normalize)
        self.tokenizer = choose_tokenizer(settings.tokenizer, self.normalizer, run)
        self._filters = Filters(settings, self.tokenizer, self.normalizer)

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker builds its own, once, and keeps it for the batches that follow.
        return analyzer_for, (self._settings, self._run)

    @property
    def versions(self) -> dict[str, str]:
        return {"bow": VERSION, **token_versions(self._settings.tokenizer)}

    def terms(self, texts: Strings) -> tuple[Terms, Findings]:
        settings = self._settings
        found = self.tokenizer.tokenize(texts)
        tokens = self._filters.apply(found)
        terms = ngrams_of(tokens, settings.ngrams, self.tokenizer.separator, settings.tokenizer.within_words)
        if buckets := settings.vocabulary.hash_buckets:
            from bowcli.text.hashing import buckets_of

            terms = terms.renamed(buckets_of(terms.spelled(), buckets))
        elif self.tokenizer.may_hold_spaces and terms.lexicon.pairs:
            # A term is its text: the token "new york" and the pair of "new" and "york" are one.
            terms = terms.renamed(terms.spelled())
        is_empty = not any(len(layer.values) for layer in terms.layers)
        return terms, Findings(found.remarks, self._filters.emptied_by(found) if is_empty else None)


def analyzer_for(settings: Settings, run: RunOptions) -> Analyzer:
    """An analyzer, shared between runs that make the same terms, since loading one can take seconds."""
    hashing = VocabularySettings(hash_buckets=settings.vocabulary.hash_buckets)
    term_settings = Settings(
        normalize=settings.normalize,
        tokenizer=settings.tokenizer,
        stopwords=settings.stopwords,
        ngrams=settings.ngrams,
        vocabulary=hashing,
    )
    return _shared(term_settings, replace(run, scratch=None))


_shared = lru_cache(maxsize=2)(Analyzer)
