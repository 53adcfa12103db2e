import click

from bowcli import pipeline
from bowcli.cli import options
from bowcli.cli.invocation import Invocation
from bowcli.matrix.summary import Summary
from bowcli.store.writing import Output


@click.command()
@options.inputs
@options.output_folder
@options.settings("input", "tokenizer", "stopwords", "ngrams", "vocabulary", "weighting")
@options.counts_only
@options.depfile
@options.reading_run
@options.pass_invocation
def vectorize(call: Invocation, inputs: tuple[str, ...], output: str, counts_only: bool) -> None:
    """Learn a vocabulary and write the matrix.

    INPUT is a file, a folder, a glob, or - for standard input.

    \b
    Example:
      bow vectorize examples/english.jsonl --stopwords english --weighting tfidf -o out
    """
    settings, kind = call.whole_or_shard(call.resolve().settings, counts_only)
    found = call.find(inputs, settings.input, output)

    def make() -> tuple[Output, Summary]:
        with call.reading(found, settings.input) as corpus:
            return pipeline.vectorize(corpus, settings, kind)

    call.write(output, make)
