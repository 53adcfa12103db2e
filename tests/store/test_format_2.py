"""Folders in format 2, which every later release must open. Never make these fixtures again.

These have bow-rules 2, whose manifests did not name their built-in stopwords. `shard` holds
"The ants ate ants" and "학교 ant", less the English list and 학교. The others are MeCab's, less the
Korean list: `builtin-stopwords` of 그것은 가는 길, and `own-stopwords` of 무단전재 금지,
with the stopword 무단전재.
"""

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
    assert "made with bow-rules 2, and not 3. Some tokens may differ." in done.stderr
