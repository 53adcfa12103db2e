import os

import click
import numpy as np

from bowcli.analysis import word_vectors
from bowcli.cli import options
from bowcli.cli.invocation import Invocation
from bowcli.errors import BowError, UsageError, counted
from bowcli.matrix.vocabulary import Vocabulary
from bowcli.store import layout
from bowcli.store.npz import write_npy
from bowcli.store.staging import staged_file
from bowcli.text.normalizing import Normalizer

_DIMS = 100


@click.command()
@options.folder
@click.option(
    "--vectors",
    metavar="V",
    required=True,
    type=click.Path(),
    help="A word2vec or GloVe text file, or a cooccur folder.",
)
@click.option(
    "--dims",
    metavar="N",
    type=click.IntRange(1),
    help=f"The dimensions to keep of a cooccur folder.  [default: {_DIMS}]",
)
@options.output_file
@options.quiet
@options.pass_invocation
def embed(call: Invocation, folder: str, vectors: str, dims: int | None, output: str) -> None:
    """Write each document as the weighted mean of its word vectors, in a .npy file.

    \b
    Example:
      bow vectorize examples/english.jsonl --weighting tfidf -o out
      bow cooccur examples/english.jsonl --stopwords english -o words
      bow embed out --vectors words --dims 8 -o documents.npy
    """
    stored = call.open_folder(folder, layout.DOCUMENT_KINDS)
    vocabulary = Vocabulary.of(stored.terms)
    if os.path.isdir(vectors):
        pairs = call.open_folder(vectors, (layout.COOCCURRENCE,))
        if (dims or 0) > pairs.shape[0]:
            raise UsageError(
                f"--dims {dims}: {vectors} has only {counted(pairs.shape[0], 'term')}. Use fewer."
            )
        words = word_vectors.from_cooccurrence(pairs, vocabulary, dims or _DIMS)
    elif dims:
        raise UsageError("--dims is for a cooccur folder, and a file's vectors keep their own. Remove it.")
    else:
        source = call.find([vectors], stored.settings.input).sources[0]
        words = word_vectors.from_file(source, vocabulary, Normalizer(stored.settings.normalize))
    if not len(words.columns):
        raise BowError(
            f"{vectors}: it has a vector for no term of {folder}. Check the language and the tokenizer."
        )
    means = word_vectors.weighted_means(stored.matrix, words)
    with staged_file(output, call.files_read) as file:
        dtype = np.dtype(np.float32 if stored.settings.output.dtype == "float32" else np.float64)
        write_npy(file, dtype, means.shape, [means])
    call.say(
        f"{output}: {counted(len(means), 'document')} by {counted(means.shape[1], 'dimension')}. "
        f"Left out {len(vocabulary) - len(words.columns):,} of {counted(len(vocabulary), 'term')}, "
        f"with no vector. Rows of zeros: {int((~means.any(axis=1)).sum()):,}."
    )
