"""Each document's terms, in order."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack

import pyarrow as pa

from bowcli.analyzing import analyze
from bowcli.arrays.arrow import STRING, to_arrow
from bowcli.arrays.tables import columns_of, stacked, table_of
from bowcli.config.keywords import TermKeywords
from bowcli.config.resolve import Configs
from bowcli.config.settings import VocabularySettings
from bowcli.reading.corpus import Texts
from bowcli.text.ngrams import Terms
from bowcli.verbs.call import Call

_SCHEMA = pa.schema({"id": STRING, "terms": pa.large_list(STRING)})


def tokenize(texts: Texts, config: Configs = None, **keywords: Unpack[TermKeywords]) -> pa.Table:
    """A row for each document, with its `id` and its `terms`."""
    pieces = (piece.cast(_SCHEMA) for piece in tokenize_in_pieces(texts, config, **keywords))
    return stacked([_SCHEMA.empty_table(), *pieces])


def tokenize_in_pieces(
    texts: Texts, config: Configs = None, **keywords: Unpack[TermKeywords]
) -> Iterator[pa.Table]:
    """Each piece holds a term's text once, however often it occurs."""
    call = Call.of(config, keywords, TermKeywords)
    settings = replace(call.resolved.settings, vocabulary=VocabularySettings())
    corpus = call.corpus(texts, settings.input, call.settings_files)
    for documents, terms, *_ in analyze(corpus, call.chain(settings), _lists, call.run):
        yield table_of({"id": columns_of(documents)["id"], "terms": terms})


def _lists(terms: Terms) -> pa.Array:
    ids, offsets = terms.in_order
    return pa.LargeListArray.from_arrays(
        to_arrow(offsets), pa.DictionaryArray.from_arrays(to_arrow(ids), terms.spelled(), safe=False)
    )
