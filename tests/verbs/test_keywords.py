import pytest
from scipy.stats import chi2_contingency
from sklearn.feature_extraction.text import TfidfVectorizer


@pytest.mark.parametrize("scheme", ["count", "tfidf"])
def test_a_documents_keywords_are_by_tfidf(here, scheme):
    texts = ["the ant the yak yak", "the bee", "the ant"]
    here.of_text("\n".join(texts), f"--weighting {scheme}")
    ant, _, the, yak = TfidfVectorizer().fit_transform(texts).toarray()[0]
    lines = here.lines("bow keywords out --row 0 --json")
    assert [line["term"] for line in lines] == ["yak", "the", "ant"]
    assert [line["score"] for line in lines] == pytest.approx([yak, the, ant])
    assert [line["term"] for line in here.lines("bow keywords out --top 1 --json")] == ["yak", "bee", "ant"]


def test_a_labels_keywords_are_by_log_likelihood(here):
    here.write("in.csv", "label,text\nx,ant ant ant the\nx,ant bee the\ny,bee bee the the cow\n")
    here.vectorize("in.csv")

    def g2(table):
        return pytest.approx(chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic)

    assert [
        (line["label"], line["term"], line["score"])
        for line in here.lines("bow keywords out --by label --json")
    ] == [
        ("x", "ant", g2([[4, 3], [0, 5]])),
        ("y", "cow", g2([[1, 4], [0, 7]])),
        ("y", "bee", g2([[2, 3], [1, 6]])),
        ("y", "the", g2([[2, 3], [2, 5]])),
    ]
    here.vectorize("in.csv --weighting tfidf")
    here.fails("bow keywords out --by label", "--weighting count", status=2)
