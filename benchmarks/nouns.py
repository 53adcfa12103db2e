"""Score each analyzer's own nouns, and bow's whole nouns, against the KLUE treebank.

    python benchmarks/nouns.py klue-dp-v1.1_dev.tsv [--errors]

The file is in klue_benchmark/klue-dp-v1.1 of github.com/KLUE-benchmark/KLUE (Sungjoon Park and others,
CC BY-SA 4.0). docs/korean.md describes the measure.
"""

import argparse
import re
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import bowcli

# A heading with the source and the text, and then a line for each written word.
SENTENCE = r"## klue-dp\S*_([a-z]+)\t(.*)\n((?:\d+\t.*\n?)+)"
NOUNS = {"NNG", "NNP", "SL", "SH"}
NOUN_PIECES = NOUNS | {"NNB", "NP", "NR", "SN", "XPN", "XSN"}
SOURCES = {"wikitree": "news", "airbnb": "reviews"}
ANALYZERS = {"okt": "Okt", "mecab": "MeCab", "kiwi": "Kiwi"}


class Piece(NamedTuple):
    start: int
    end: int
    tag: str


class Sentence(NamedTuple):
    text: str
    pieces: list[Piece]


def read_treebank(path):
    """Return the sentences of each source, less any whose annotation does not line up with its text."""
    sentences = defaultdict(list)
    for source, text, words in re.findall(SENTENCE, Path(path).read_text("utf-8")):
        with suppress(ValueError):
            sentence = Sentence(text.lower(), list(pieces_of(text.lower(), words.splitlines())))
            sentences[SOURCES.get(source, source)].append(sentence)
    return sentences


def pieces_of(text, lines):
    """Find the nominal morphemes. One that is not spelled in its word, as 것 is not in 게, is left out."""
    end = 0
    for _, word, morphemes, tags, *_ in (line.split("\t") for line in lines):
        at = text.index(word.lower(), end)
        end = at + len(word)
        for morpheme, tag in zip(morphemes.lower().split(), tags.split("+"), strict=True):
            start = text.find(morpheme, at, end)
            if start >= 0 and tag in NOUN_PIECES:
                yield Piece(start, at := start + len(morpheme), tag)
            elif start == at:
                at += len(morpheme)


def stretches(text, terms):
    """Group the terms that touch, as [start, end, terms]. A term that is not in the text has no place."""
    found, at = [], 0
    for term in terms:
        start = text.find(term, at)
        if start < 0:
            found.append([-1, -1, [term]])
            continue
        if not found or found[-1][1] != start:
            found.append([start, start, []])
        found[-1][1] = at = start + len(term)
        found[-1][2].append(term)
    return found


class Score:
    def __init__(self, sentences, terms):
        self.right, self.wrong, self.found, self.missed = Counter(), Counter(), Counter(), Counter()
        for sentence, own in zip(sentences, terms, strict=True):
            self._add(sentence, own)
        self.precision = self.right.total() / (self.right + self.wrong).total()
        self.recall = self.found.total() / (self.found + self.missed).total()
        self.f1 = 2 / (1 / self.precision + 1 / self.recall)
        self.distinct = len(self.right + self.wrong)

    def _add(self, sentence, terms):
        text, pieces = sentence
        covered = set()
        prefix_ends = {piece.end for piece in pieces if piece.tag == "XPN"}
        for start, end, together in stretches(text, terms):
            inside = {piece for piece in pieces if start <= piece.start and piece.end <= end}
            is_whole = sum(piece.end - piece.start for piece in inside) == len(
                "".join(text[start:end].split())
            )
            if is_whole and start not in prefix_ends and any(piece.tag in NOUNS for piece in inside):
                self.right.update(together)
                covered |= inside
            else:
                self.wrong.update(together)
        for piece in pieces:
            if piece.tag in NOUNS and piece.end - piece.start > 1:
                (self.found if piece in covered else self.missed)[text[piece.start : piece.end]] += 1


def configs_for(analyzer):
    """The analyzer's own nouns and Latin words, and bow's. Both keep two or more characters."""
    chosen = {"type": analyzer, "min_length": 2}
    own = ["Noun", "Alpha"] if analyzer == "okt" else ["NNG", "NNP", "SL"]
    return {
        "its own": {"tokenizer": chosen | {"pos": own, "whole_nouns": False}},
        "whole nouns": ["nouns", {"tokenizer": chosen}],
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("treebank", metavar="FILE")
    parser.add_argument(
        "--errors", action="store_true", help="also list the commonest wrong and missed terms"
    )
    arguments = parser.parse_args()
    print("| Text | Analyzer | Nouns | Precision | Recall | F1 | Distinct terms |\n|" + " --- |" * 7)
    for source, sentences in read_treebank(arguments.treebank).items():
        texts = [sentence.text for sentence in sentences]
        for analyzer, name in ANALYZERS.items():
            for kind, config in configs_for(analyzer).items():
                score = Score(sentences, bowcli.tokenize(texts, config)["terms"].to_pylist())
                figures = f"{score.precision:.3f} | {score.recall:.3f} | {score.f1:.3f} | {score.distinct:,}"
                print(f"| {source} | {name} | {kind} | {figures} |")
                if arguments.errors:
                    print(f"wrong: {score.wrong.most_common(30)}\nmissed: {score.missed.most_common(30)}")


if __name__ == "__main__":
    main()
