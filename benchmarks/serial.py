"""The part of a run that more cores would not speed up: serial.py CORPUS.jsonl

It is the CPU time of the thread that coordinates the others, with the imports done beforehand.
"""

import statistics
import sys
import tempfile
import time

from bowcli.cli import process

process.prepare()

import bowcli  # noqa: E402


def main(path):
    print("| n-grams up to | One thread's CPU | All CPU |\n| --- | --- | --- |")
    for most in (1, 2):
        times = []
        for _ in range(6):
            with tempfile.TemporaryDirectory() as folder:
                own, all = time.thread_time(), time.process_time()
                bowcli.vectorize(
                    bowcli.files(path), weighting="tfidf", ngrams=(1, most), output=folder, jobs=2
                )
                times.append((time.thread_time() - own, time.process_time() - all))
        own, all = map(statistics.median, zip(*times[1:], strict=True))
        print(f"| {most} | {own:.2f} s | {all:.2f} s |")


if __name__ == "__main__":
    main(*sys.argv[1:])
