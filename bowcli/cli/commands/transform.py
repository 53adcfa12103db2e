from dataclasses import replace

import click

from bowcli import pipeline
from bowcli.cli import options
from bowcli.cli.invocation import Invocation
from bowcli.matrix.summary import Summary
from bowcli.store import layout
from bowcli.store.writing import Output


@click.command()
@options.folder
@options.inputs
@options.output_folder
@options.settings("input")
@options.depfile
@options.reading_run
@options.pass_invocation
def transform(call: Invocation, folder: str, inputs: tuple[str, ...], output: str) -> None:
    """Vectorize new text with DIR's tokenizer, columns and idf.

    \b
    Example:
      bow vectorize examples/english.jsonl --weighting tfidf -o out
      bow transform out examples/english-new.jsonl -o new
    """
    fitted = call.open_folder(folder, layout.DOCUMENT_KINDS)
    reading = call.input_settings(fitted)
    found = call.find(inputs, reading, output)
    model = replace(fitted.model, settings=replace(fitted.settings, input=reading))

    def make() -> tuple[Output, Summary]:
        with call.reading(found, reading) as corpus:
            return pipeline.transform(corpus, model)

    call.write(output, make)
