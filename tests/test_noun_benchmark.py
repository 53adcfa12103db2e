"""benchmarks/nouns.py, on two made-up sentences in KLUE's format."""

import runpy

import pytest
from workspace import ROOT

TREEBANK = """\
## 칼럼명 : INDEX\tWORD_FORM\tLEMMA\tPOS\tHEAD\tDEPREL
## klue-dp-v1_dev_00000_wikitree\t무주택자가 AI 교육정책을 본 게 맞다.
1\t무주택자가\t무 주택 자 가\tXPN+NNG+XSN+JKS\t4\tNP_SBJ
2\tAI\tAI\tSL\t3\tNP
3\t교육정책을\t교육 정책 을\tNNG+NNG+JKO\t4\tNP_OBJ
4\t본\t보 ㄴ\tVV+ETM\t5\tVP_MOD
5\t게\t것 이\tNNB+JKS\t6\tNP_SBJ
6\t맞다.\t맞 다 .\tVV+EF+SF\t0\tVP

## klue-dp-v1_dev_00001_airbnb\t숙소 좋다
1\t숙소\t숙소\tNNG+JX\t2\tNP
"""


def test_terms_are_scored_as_the_manual_says(tmp_path):
    script = runpy.run_path(str(ROOT / "benchmarks/nouns.py"))
    (tmp_path / "dev.tsv").write_text(TREEBANK, "utf-8")
    [(source, sentences)] = script["read_treebank"](tmp_path / "dev.tsv").items()
    assert source == "news"
    assert [piece[:2] for piece in sentences[0].pieces] == [(0, 1), (1, 3), (3, 4), (6, 8), (9, 11), (11, 13)]

    # 주택 lost its prefix, and 맞다 is no noun. Of the four nouns, 주택 and ai are missed.
    score = script["Score"](sentences, [["주택", "교", "육정책", "맞다"]])
    assert (score.precision, score.recall, score.f1) == pytest.approx((2 / 4, 2 / 4, 1 / 2))
    assert script["Score"](sentences, [["무주택자", "ai", "교육정책"]]).f1 == 1
