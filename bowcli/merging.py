"""Shards as if they were the batches of one run. They join the pipeline where counting ends."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from bowcli import pipeline
from bowcli.arrays.arrow import take, to_arrow
from bowcli.arrays.sorting import inverse
from bowcli.config.resolve import Resolved
from bowcli.config.settings import TERM_KEYS, Settings, plain
from bowcli.errors import BowError, UsageError, listed
from bowcli.matrix.counting import Counted, stats_of
from bowcli.matrix.summary import Summary
from bowcli.matrix.vocabulary import fixed_vocabulary
from bowcli.reading.ledger import Documents
from bowcli.running.options import RunOptions
from bowcli.store.folder import Folder
from bowcli.store.writing import Output
from bowcli.text.lexicon import Lexicon
from bowcli.text.versions import FIRST_RULES, RULES, version_changes


def merge(shards: Sequence[Folder], settings: Settings, kind: str, run: RunOptions) -> tuple[Output, Summary]:
    fixed = fixed_vocabulary(settings)
    counts = pipeline.gather((batch for shard in shards for batch in _batches(shard, run)), run)
    fit = pipeline.fit_to(counts, settings, _model_shard(shards).token_versions, fixed, kind)
    return pipeline.weigh(counts, fit, kind)


def version_notes(shards: Sequence[Folder]) -> list[str]:
    first = _model_shard(shards).token_versions
    return [note for shard in shards for note in version_changes(shard.token_versions, first, shard.path)]


def repeat_notes(shards: Sequence[Folder]) -> list[str]:
    """One folder under two names is refused. Two with the same content may be two days with the same text."""
    by_place: dict[str, Folder] = {}
    by_content: dict[tuple[int, ...], Folder] = {}
    notes = []
    for shard in shards:
        if (first := by_place.setdefault(os.path.realpath(shard.path), shard)) is not shard:
            raise UsageError(f"{shard.path}: it is {first.path} again, and would count twice. Name it once.")
        if (
            first := by_content.setdefault(tuple(shard.checksums.values()), shard)
        ) is not shard and shard.shape[0]:
            notes.append(f"{shard.path} has the very ids and counts of {first.path}. Both are counted.")
    return notes


def merged_settings(shards: Sequence[Folder], asked: Resolved) -> Settings:
    """The shards' own way of making terms, and what was asked for from there on."""
    first = _model_shard(shards)
    for shard, key in product(shards, TERM_KEYS):
        ours, theirs = shard.settings.value(key), first.settings.value(key)
        if ours != theirs and not _came_later(key, shard):
            raise BowError(
                f"{shard.path}: {_difference(key, ours, theirs)} in {first.path}. "
                "Make every shard with the same config."
            )
    made = first.settings
    for key in TERM_KEYS:
        entry = asked.entry_behind(key)
        if entry and asked.settings.value(key) != made.value(key) and not _came_later(key, first):
            difference = _difference(key, asked.settings.value(key), made.value(key))
            raise entry.error(f"{difference} in {first.path}. Make the shards again with this setting.")
    vocabulary = asked.settings.vocabulary
    if buckets := made.vocabulary.hash_buckets:
        if replace(vocabulary, hash_buckets=buckets) != made.vocabulary:
            raise BowError(
                f"{first.path}: its columns are hashed, so they cannot be pruned, ordered or fixed."
            )
        vocabulary = made.vocabulary
    return replace(
        made, vocabulary=vocabulary, weighting=asked.settings.weighting, output=asked.settings.output
    )


def _model_shard(shards: Sequence[Folder]) -> Folder:
    """The first of those that the newest rules made. New text is to be cut as its text was."""
    return max(shards, key=lambda shard: int(shard.versions[RULES]))


def _came_later(key: str, shard: Folder) -> bool:
    """The shard could not have had this setting, so the warning about its version is all that is due."""
    return key == "normalize.typography" and shard.versions[RULES] == FIRST_RULES


def _difference(key: str, here: object, there: object) -> str:
    if isinstance(here, tuple) and isinstance(there, tuple):
        return f"{key} differs by {listed(sorted(set(here) ^ set(there)), most=5)} from what it is"
    return f"{key} is {plain(here)!s:.80}, but {plain(there)!s:.80}"


def _batches(shard: Folder, run: RunOptions) -> Iterator[tuple[Documents, Counted]]:
    shard = shard.reopened()  # a copy, so that what it reads is let go afterwards
    vocabulary, (ids, labels) = shard.model.vocabulary, shard.documents
    start = 0
    for rows in shard.rows(run.batch_bytes or 1 << 20):
        used = np.zeros(shard.shape[1], bool)
        used[rows.indices] = True
        columns = np.flatnonzero(used).astype(np.int32)
        rows = rows._replace(indices=inverse(columns, len(used)).take(rows.indices))
        lexicon = Lexicon(to_arrow(columns) if vocabulary is None else take(vocabulary.terms, columns))
        # A shard's columns are in first-seen order already.
        stats = stats_of(rows, len(columns), first=np.arange(len(columns)))
        here = np.arange(start, start := start + len(rows.indptr) - 1)
        yield (
            Documents(take(ids, here), None if labels is None else take(labels, here)),
            Counted(lexicon, stats, rows),
        )
