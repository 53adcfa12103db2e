"""Folders in format 1, which every later release must open. Never make these fixtures again.

All four come from two documents, a (label x) "The ants ate ants" and b (label y) "학교 ant", with the
stopword "the" and English stemming.
"""

import math

import pytest
from workspace import ROOT, assert_close

import bowcli

FIXTURES = ROOT / "tests/fixtures/format-1"
RARE = math.log(3 / 2) + 1


def unit(*row):
    return [value / math.hypot(*row) for value in row]


def test_a_weighted_folder(here):
    vectors = bowcli.load(FIXTURES / "tfidf")
    assert (vectors.vocabulary, vectors.ids, vectors.labels) == (
        ["ant", "ate", "학교"],
        ["a", "b"],
        ["x", "y"],
    )
    assert_close(vectors.matrix, [unit(2, RARE, 0), unit(1, 0, RARE)])
    assert_close(vectors.transform(["the ANTS 학교"]), [unit(1, 0, RARE)])
    assert [line["id"] for line in here.lines(f"bow search {FIXTURES}/tfidf 학교 --json")] == ["b"]


def test_a_shard_merges_with_a_new_one(here):
    flags = "--set stopwords.words=the --set tokenizer.stem=english"
    here.run(
        f"echo bees | bow vectorize - {flags} --counts-only -o new; bow merge {FIXTURES}/shard new -o out"
    )
    assert here.output().table == [[2, 1, 0, 0], [1, 0, 0, 1], [0, 0, 1, 0]]


def test_a_hashed_folder():
    vectors = bowcli.load(FIXTURES / "hashed")
    assert vectors.vocabulary is None and vectors.matrix.sum(axis=1).tolist() == [[3], [2]]
    assert_close(vectors.transform(["The ants ate ants"]), vectors.matrix[0])


def test_a_cooccurrence_folder(here):
    [shown] = here.lines(f"bow show {FIXTURES}/cooccur --json")
    assert shown["strongest_pairs"][0] == {
        "term": "ant",
        "other": "ate",
        "ppmi": pytest.approx(math.log(8 / 5)),
    }
