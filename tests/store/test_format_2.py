"""Folders in format 2, which every later release must open. Never make these fixtures again.

Those in `0.2.0` come from two documents, a (label x, date 2019-01-05) "<b>New York</b> ants" and b (label y,
date 2019-02-01) "NYC 학교 the", less HTML and English stopwords, with the synonym nyc => new york. `queries`
is "ants ants" through `bm25`.

The others have bow-rules 2, whose manifests did not name their built-in stopwords. `shard` holds
"The ants ate ants" and "학교 ant", less the English list and 학교. The others are MeCab's, less the
Korean list: `builtin-stopwords` of 그것은 가는 길, and `own-stopwords` of 무단전재 금지,
with the stopword 무단전재.
"""

import pytest
from workspace import ROOT

import bowcli

FIXTURES = ROOT / "tests/fixtures/format-2"


def test_a_shard_merges_with_a_new_one_from_the_same_config(here):
    here.run(
        "echo the bees | bow vectorize - --stopwords english --set stopwords.words=학교 --counts-only -o new"
    )
    here.run(f"bow merge {FIXTURES}/shard new -o out")
    assert here.output().bags == ["ants ate", "ant", "bees"]


def test_built_in_stopwords_match_as_they_did(here):
    stopwords = bowcli.load(FIXTURES / "builtin-stopwords").settings.stopwords
    assert (stopwords.builtin, stopwords.own_words) == (("korean",), set())
    assert here.run(f"echo 그 길 | bow transform {FIXTURES}/builtin-stopwords - -q -o out").stderr == ""


def test_stopwords_that_now_match_more_get_a_warning(here):
    done = here.run(f"echo 무단전재 금지 | bow transform {FIXTURES}/own-stopwords - -o out")
    assert "made with bow-rules 2, and not 4. Some tokens may differ." in done.stderr


@pytest.mark.parametrize("name", ["bm25", "shard", "hashed"])
def test_a_folder_opens_whole_and_treats_new_text_as_it_did(name):
    vectors = bowcli.load(FIXTURES / "0.2.0" / name)
    assert vectors.vocabulary == {
        "bm25": ["ants", "new york", "학교"],
        "shard": ["new york", "ants", "학교"],
    }.get(name)
    assert vectors.documents.to_pylist()[1] == {"id": "b", "label": "y", "date": "2019-02-01"}
    with pytest.warns(bowcli.BowWarning, match="bow-rules 3"):  # "new. York" is no longer new york
        row = vectors.transform(["<i>the nyc</i> ants"])
    assert (row != vectors.matrix[0]).nnz == 0 < vectors.matrix[0].nnz


def test_the_other_kinds_of_folder():
    assert bowcli.load(FIXTURES / "0.2.0/queries").matrix.toarray().tolist() == [[2, 0, 0]]
    assert bowcli.load(FIXTURES / "0.2.0/cooccur").matrix.toarray().tolist() == [
        [0, 1, 0],
        [1, 0, 1],
        [0, 1, 0],
    ]
    merged = bowcli.merge(FIXTURES / "0.2.0/shard")
    assert merged.terms(by="date:month", term="ants")["count"].to_pylist() == [1, 0]
