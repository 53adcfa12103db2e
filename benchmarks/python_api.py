"""Time the Python API against scikit-learn's, inside one process: python_api.py CORPUS.jsonl"""

import statistics
import sys
import time

from peers import field
from sklearn.feature_extraction.text import TfidfVectorizer

from bowcli.sklearn import BowVectorizer


def median_seconds(runs, function, *arguments):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        function(*arguments)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main(path):
    texts = list(field(path))
    short = [" ".join(" ".join(texts[:20]).split()[:12])]
    print("| Work | bow | scikit-learn | Ratio |\n| --- | --- | --- | --- |")
    for most in (1, 2):
        both = BowVectorizer(weighting="tfidf", ngrams=(1, most)), TfidfVectorizer(ngram_range=(1, most))
        ours, theirs = (median_seconds(3, each.fit_transform, texts) for each in both)
        work = f"`fit_transform`, n-grams up to {most}"
        print(f"| {work} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f}x |")
        ours, theirs = (1000 * median_seconds(301, each.transform, short) for each in both)
        work = f"`transform` of 12 words, {len(both[0].vocabulary_):,} terms"
        print(f"| {work} | {ours:.2f} ms | {theirs:.2f} ms | {theirs / ours:.1f}x |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
