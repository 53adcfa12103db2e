from dataclasses import replace

import click

from bowcli.analysis import cooccurrence
from bowcli.cli import options
from bowcli.cli.invocation import Invocation
from bowcli.config.settings import WeightingSettings
from bowcli.matrix.summary import Summary
from bowcli.store.writing import Output


@click.command()
@options.inputs
@options.output_folder
@options.settings("input", "tokenizer", "stopwords", "vocabulary", "cooccur")
@options.depfile
@options.reading_run
@options.pass_invocation
def cooccur(call: Invocation, inputs: tuple[str, ...], output: str) -> None:
    """Write a term by term matrix of window counts or PMI.

    \b
    Example:
      bow cooccur examples/english.jsonl --stopwords english -o words
      bow similar words --id bread --top 5
    """
    resolved = call.resolve()
    settings = replace(resolved.settings, weighting=WeightingSettings())
    cannot = {
        "ngrams.max": settings.ngrams.max > 1,
        "vocabulary.hash_buckets": settings.vocabulary.hash_buckets,
        "output.dtype": "int" in (settings.output.dtype or "") and settings.cooccur.measure != "count",
    }
    for key in filter(cannot.get, cannot):
        raise resolved.given[key].error(
            f"cooccur pairs single, named tokens, and cannot use this {key}. Remove it."
        )
    call.warn_of_unused_flags(resolved.settings, settings, "here. Use --measure.")
    found = call.find(inputs, settings.input, output)

    def make() -> tuple[Output, Summary]:
        with call.reading(found, settings.input) as corpus:
            return cooccurrence.cooccur(corpus, settings)

    call.write(output, make)
