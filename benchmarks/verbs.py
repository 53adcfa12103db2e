"""Time every verb, as a command and from Python, on 100 documents and on a corpus: verbs.py CORPUS.jsonl

A command's time is that of its whole process. In Python the imports are done and the vectors are in memory.
"""

import os
import subprocess
import sys
import tempfile
import time
import warnings

from inputs import write_jsonl
from peers import field

import bowcli


def verbs(texts, vectors, pairs):
    """Each command, and the same in Python."""
    return {
        "vectorize in.jsonl -o new": lambda: bowcli.vectorize(texts),
        "transform out in.jsonl -o new": lambda: vectors.transform(texts),
        "merge shard -o new": lambda: bowcli.merge("shard"),
        "tokenize in.jsonl": lambda: bowcli.tokenize(texts),
        "phrases in.jsonl": lambda: bowcli.phrases(texts),
        "dedupe in.jsonl": lambda: bowcli.dedupe(texts),
        "cooccur in.jsonl --max-terms 10000 -o new": lambda: bowcli.cooccur(texts, max_terms=10_000),
        "show out": vectors.show,
        "terms out": vectors.terms,
        "export out --to parquet -o table": lambda: vectors.export("parquet", "table"),
        "search out water": lambda: vectors.search("water"),
        "similar out --row 1": lambda: vectors.similar(row=1),
        "keywords out": vectors.keywords,
        "classify out in.jsonl": lambda: vectors.classify(texts),
        "embed out --vectors pairs -o means.npy": lambda: vectors.embed(pairs),
    }


def seconds(function, *arguments):
    times = []
    for _ in range(3):
        started = time.perf_counter()
        function(*arguments)
        times.append(time.perf_counter() - started)
    return sorted(times)[1]


def run(command):
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run([sys.executable, "-m", "bowcli", *command.split()], check=True, **quiet)


def main(path):
    corpus, cells = list(field(path)), {}
    warnings.simplefilter("ignore")
    for texts in (corpus[:100], corpus):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            write_jsonl("in.jsonl", ({"text": text, "label": str(len(text) % 4)} for text in texts))
            run("vectorize in.jsonl -o out")
            run("vectorize in.jsonl --counts-only -o shard")
            run("cooccur in.jsonl --max-terms 10000 -o pairs")
            for command, call in verbs(texts, bowcli.load("out"), bowcli.load("pairs")).items():
                cells.setdefault(command, []).extend([seconds(run, command), seconds(call)])
            os.chdir(os.sep)
    print("| Verb | 100 documents | from Python | The corpus | from Python |\n" + "| --- " * 5 + "|")
    for command, times in cells.items():
        print(f"| `{command.split()[0]}` | {' | '.join(f'{each:.3f} s' for each in times)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
