"""The one road from texts to terms, which fitting, transforming and printing all take."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from bowcli.arrays.arrow import Strings
from bowcli.config.settings import KOREAN_ANALYZERS, Settings
from bowcli.config.tagsets import tags_for
from bowcli.running.kept import kept_by_worker
from bowcli.running.options import RunOptions
from bowcli.text.filters.compact import Compact
from bowcli.text.filters.length import MinLength, SingleLetters
from bowcli.text.filters.parts_of_speech import JoinPrefixes, PartsOfSpeech
from bowcli.text.filters.punctuation import Punctuation
from bowcli.text.filters.stems import Stems
from bowcli.text.filters.stopwords import Stopwords
from bowcli.text.ngrams import Ngrams, Terms
from bowcli.text.normalizing import Normalizer
from bowcli.text.renaming import Hashing, MergeSameTexts
from bowcli.text.step import Step
from bowcli.text.tokenizers.base import Tokenizer
from bowcli.text.tokenizers.choose import choose_tokenizer
from bowcli.text.tokenizing import WholeText, WordByWord
from bowcli.text.tokens import Tokens
from bowcli.text.versions import token_versions
from bowcli.version import VERSION


def _steps(
    settings: Settings, normalizer: Normalizer, tokenizer: Tokenizer, run: RunOptions
) -> Iterator[Step[Any, Any]]:
    """Every step, in the order that text meets it."""
    options, ngrams = settings.tokenizer, settings.ngrams
    yield WordByWord(normalizer, tokenizer, run.jobs) if tokenizer.reach else WholeText(normalizer, tokenizer)
    if "noun" in map(str.lower, options.pos or ()):
        yield JoinPrefixes(tags_for(options.type, ("noun",)))
    if settings.stopwords.words:
        yield Stopwords(
            settings.stopwords, lambda entry: tokenizer.phrase(normalizer(entry)), ngrams.across_stopwords
        )
    if options.type in KOREAN_ANALYZERS and not options.keep_punctuation:
        yield Punctuation()
    if options.pos:
        yield PartsOfSpeech(tags_for(options.type, options.pos))
    if options.min_length:
        yield MinLength(options.min_length)
    elif options.type == "regex" and not options.pattern:
        yield SingleLetters()
    if options.stem:
        yield Stems(options.stem)
    yield Compact()
    yield Ngrams(ngrams.min, ngrams.max, tokenizer.separator, keep_short_runs=options.within_words)
    if settings.vocabulary.hash_buckets:
        yield Hashing(settings.vocabulary.hash_buckets)
    elif tokenizer.may_hold_spaces and ngrams.max > 1:
        yield MergeSameTexts()


class Emptied(NamedTuple):
    """The step that left a batch with no terms. The batch that got furthest speaks for a corpus."""

    step: int
    reason: str


class Findings(NamedTuple):
    remarks: Counter[str]  # how often each thing happened, by a sentence in which {} stands for that number
    emptied: Emptied | None


class Chain:
    def __init__(self, settings: Settings, run: RunOptions) -> None:
        self._settings, self._run = settings.for_terms(), run.for_chain()
        normalizer = Normalizer(settings.normalize)
        user_words = tuple(map(normalizer, settings.tokenizer.user_words or ()))
        self.tokenizer = choose_tokenizer(settings.tokenizer, user_words, self._run)
        self.steps = list(_steps(settings, normalizer, self.tokenizer, run))

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker builds its own, once, and keeps it for the batches that follow.
        return kept_by_worker, (Chain, self._settings, self._run)

    @property
    def versions(self) -> dict[str, str]:
        return {"bow": VERSION, **token_versions(self._settings.tokenizer)}

    def serves(self, run: RunOptions) -> bool:
        return (run.jobs, run.cache) == (self._run.jobs, self._run.cache)

    def __call__(self, texts: Strings) -> tuple[Terms, Findings]:
        remarks = Counter(self.tokenizer.notes)
        made: Any = texts
        for step in self.steps:
            if isinstance(made := step(made), Tokens):
                remarks |= Counter({remark: int(times.sum()) for remark, times in made.remarks.items()})
        return made, Findings(remarks, self._emptied(texts) if made.is_empty else None)

    def close(self) -> None:
        self.tokenizer.close()

    def _emptied(self, made: Any) -> Emptied:
        for number, step in enumerate(self.steps):
            made = step(made)
            if step.if_empty and made.is_empty:
                return Emptied(number, step.if_empty)
        raise AssertionError("a step that gives no reason removed everything")
