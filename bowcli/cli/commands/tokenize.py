from dataclasses import replace

import click

from bowcli.arrays.arrow import Strings, glue, join_rows, take
from bowcli.cli import options
from bowcli.cli.invocation import Invocation
from bowcli.cli.printing import print_lines
from bowcli.config.settings import VocabularySettings
from bowcli.store.docs import json_strings
from bowcli.text.chain import Chain
from bowcli.text.ngrams import Terms


@click.command()
@options.inputs
@options.settings("input", "tokenizer", "stopwords", "ngrams")
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
@options.reading_run
@options.pass_invocation
def tokenize(call: Invocation, inputs: tuple[str, ...]) -> None:
    """Print each document's terms in order, as JSON Lines.

    \b
    Example:
      echo "The owl won't sing" | bow tokenize - --stopwords english --ngrams 1-2
    """
    settings = replace(call.resolve().settings, vocabulary=VocabularySettings())
    with call.reading(call.find(inputs, settings.input), settings.input) as corpus:
        for documents, terms in corpus.analyze(Chain(settings, call.run), _json_lists):
            assert documents
            print_lines(glue('{"id": ', json_strings(documents.ids), ', "terms": [', terms, "]}"))


def _json_lists(terms: Terms) -> Strings:
    ids, offsets = terms.in_order
    return join_rows(take(json_strings(terms.spelled()), ids), offsets, ", ")
