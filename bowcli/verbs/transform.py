"""New text, by the tokenizer, the columns and the idf of some vectors."""

from dataclasses import replace
from functools import partial
from typing import Unpack

from bowcli import pipeline
from bowcli.config.keywords import TransformKeywords
from bowcli.config.resolve import Configs, PathName
from bowcli.errors import warn
from bowcli.matrix.fitting import look_up
from bowcli.matrix.model import Model
from bowcli.pipeline import Made
from bowcli.reading.corpus import Corpus, Texts
from bowcli.running.options import RunOptions
from bowcli.store import layout
from bowcli.text.versions import changes_since
from bowcli.vectors import Vectors
from bowcli.verbs.arguments import vectors_at
from bowcli.verbs.call import Call


def transform(
    vectors: Vectors | PathName,
    texts: Texts,
    *,
    config: Configs = None,
    **keywords: Unpack[TransformKeywords],
) -> Vectors:
    """As `Vectors.transform`, but it gives vectors, which have the new documents' ids and labels."""
    vectors = vectors_at(vectors)
    call = Call.of(config, keywords, TransformKeywords, vectors.run)
    vectors.require(*layout.DOCUMENT_KINDS)
    reading, read = call.input_settings(vectors), [*vectors.files, *call.config_files]
    corpus = call.corpus(texts, reading, read)
    model = replace(vectors.model, settings=replace(vectors.settings, input=reading))
    return call.deliver(partial(transformed, vectors, model, corpus), read, corpus)


def transformed(vectors: Vectors, model: Model, corpus: Corpus, run: RunOptions) -> Made:
    """`model` is that of `vectors`, or one that differs from it only in how it reads or weighs."""
    counts = pipeline.count(corpus, vectors.chain(run), run, note_first=False, is_new_text=True)
    warn(*changes_since(model.versions, model.settings))
    return pipeline.weigh(counts, look_up(counts.tally, model), layout.DOCUMENT_TERM, run, transformed=True)
