import pickle
import re
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from workspace import DATA_FILES, assert_close, english, korean, texts_of

import bowcli
from bowcli.sklearn import BowVectorizer

RECORDS = english(200)
TEXTS, LABELS = texts_of(RECORDS), [record["label"] for record in RECORDS]


def test_the_api_and_the_command_write_the_same_folder(here):
    here.write_jsonl("in.jsonl", RECORDS)
    here.write("c.yaml", "weighting: {scheme: tfidf}\nngrams: {max: 2}")
    out = here.vectorize("in.jsonl -c c.yaml")
    bowcli.vectorize(iter(TEXTS), here / "c.yaml", ids=out.ids, labels=LABELS).save(here / "saved")
    assert here.contents("saved") == here.contents("out")
    loaded = bowcli.load(here / "out")
    assert (loaded.vocabulary, loaded.ids, loaded.labels) == (out.vocab, out.ids, LABELS)
    assert_close(loaded.matrix, out.matrix, 0)
    assert_close(loaded.transform(TEXTS), out.matrix, 0)
    assert_close(pickle.loads(pickle.dumps(loaded)).transform(TEXTS[:1]), out.matrix[:1], 0)
    loaded.save(here / "out")
    assert here.contents("saved", DATA_FILES) == here.contents("out", DATA_FILES)


def test_defaults_and_missing_texts():
    vectors = bowcli.vectorize(
        pd.Series(["ant\ud83d bee", None, np.nan], dtype=object), {"vocabulary": {"max_df": 1.0}}
    )
    assert (vectors.vocabulary, vectors.ids, vectors.labels) == (["ant", "bee"], ["0", "1", "2"], None)
    assert vectors.matrix.toarray().tolist() == [[1, 1], [0, 0], [0, 0]]
    assert vectors.transform([]).shape == (0, 2)
    assert vectors.transform(["", "yak"]).nnz == 0


@pytest.mark.parametrize(
    ("texts", "options", "phrase"),
    [
        ("ant", {}, r"\[text\]"),
        (pd.DataFrame({"text": ["ant"]}), {}, "one column"),
        ({"id": "ant"}, {}, "values"),
        (["ant", b"bee"], {}, r"texts\[1\]"),
        (["ant"], {"labels": ["a", "b"]}, "2 labels for 1"),
        (["ant", "bee"], {"labels": "ab"}, "one column"),
        (["ant"], {"labels": pd.DataFrame({"label": ["a"]})}, "one column"),
        (["ant"], {"labels": [["a", "b"]]}, r"labels\[0\] is of type list"),
        (["ant"], {"ids": [b"a"]}, r"ids\[0\] is of type bytes"),
        (["ant"], {"config": 7}, "a preset's name"),
        (["ant"], {"config": {"vocabulary": {"mindf": 2}}}, "min_df"),
    ],
)
def test_misuse(texts, options, phrase):
    with pytest.raises(bowcli.BowError, match=phrase):
        bowcli.vectorize(texts, **options)


def test_missing_ids_and_labels_are_absent():
    vectors = bowcli.vectorize(["ant"] * 3, ids=[7, None, np.nan], labels=["a", "", None])
    assert (vectors.ids, vectors.labels) == (["7", "1", "2"], ["a", None, None])
    assert bowcli.vectorize(["ant"], labels=[None]).labels is None


def test_a_changed_matrix_is_saved_as_canonical_csr(here):
    vectors = bowcli.vectorize(["ant ant bee", "bee"])
    vectors.matrix = vectors.matrix.tocsc()
    vectors.matrix.data[-1] = 0
    vectors.save(here / "out")
    assert here.output().table == [[2, 1], [0, 0]]


def test_the_transformer_equals_scikit_learns():
    ours = BowVectorizer(
        "sklearn", ngrams=(1, 2), min_df=2, stopwords=["ta"], settings={"weighting.tf": "log"}
    )
    theirs = TfidfVectorizer(ngram_range=(1, 2), min_df=2, stop_words=["ta"], sublinear_tf=True)
    with pytest.raises(NotFittedError):
        ours.transform(TEXTS)
    assert_close(ours.fit_transform(TEXTS[:150]), theirs.fit_transform(TEXTS[:150]))
    assert_close(pickle.loads(pickle.dumps(ours)).transform(TEXTS[150:]), theirs.transform(TEXTS[150:]))
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
    assert ours.vocabulary_ == theirs.vocabulary_
    assert clone(ours).get_params() == ours.get_params()


def test_in_a_column_transformer():
    columns = ColumnTransformer([("bow", BowVectorizer(), "text")]).fit(pd.DataFrame({"text": ["bee ant"]}))
    assert columns.get_feature_names_out().tolist() == ["bow__ant", "bow__bee"]


def test_grid_search_with_several_jobs_scores_as_scikit_learn_does():
    def scores(vectorizer, name):
        search = GridSearchCV(
            make_pipeline(vectorizer, MultinomialNB()), {f"{name}__min_df": [1, 3]}, cv=3, n_jobs=2
        )
        return search.fit(TEXTS, LABELS).cv_results_["mean_test_score"].tolist()

    assert scores(BowVectorizer("sklearn"), "bowvectorizer") == scores(TfidfVectorizer(), "tfidfvectorizer")


def test_okt_in_grid_search_and_pickle():
    texts = korean(60)
    labels = ["영화" in text for text in texts]
    model = make_pipeline(BowVectorizer(tokenizer="okt"), MultinomialNB())
    search = GridSearchCV(model, {"bowvectorizer__min_df": [1, 2]}, cv=2, n_jobs=2, error_score="raise").fit(
        texts, labels
    )
    assert "영화" in search.best_estimator_[0].vocabulary_
    assert pickle.loads(pickle.dumps(search)).predict(texts).tolist() == search.predict(texts).tolist()


def test_one_configs_user_words_do_not_leak_into_the_next():
    def vocabulary(**options):
        return bowcli.vectorize(
            ["제로웨이스트를"], {"tokenizer": {"type": "okt", **options}}, cache=False
        ).vocabulary

    with pytest.warns(bowcli.BowWarning, match="k팝"):
        assert "제로웨이스트" in vocabulary(user_words=["제로웨이스트", "K팝"])
    assert "제로웨이스트" not in vocabulary()


def test_worker_processes_do_not_run_an_unguarded_script_again(here):
    here.write(
        "script.py",
        "import bowcli\nprint('once')\n"
        "print(bowcli.vectorize(['a b'] * 999, {'tokenizer': {'pattern': 'a b'}}, jobs=2).matrix.sum())",
    )
    done = here.run(f"BOW_BATCH_BYTES=2000 {sys.executable} script.py")
    assert (done.stdout, done.stderr) == ("once\n999\n", "")


@pytest.mark.parametrize("collect", [np.array, pd.Series, pd.Index, pa.array, iter, frozenset, tuple])
def test_stopwords_in_any_collection(collect):
    assert bowcli.vectorize(["the ant of"], {"stopwords": {"words": collect(["the", "of"])}}).vocabulary == [
        "ant"
    ]
    vectorizer = BowVectorizer(stopwords=collect(["the", "of"]))
    assert [list(vectorizer.fit(["the ant of"]).vocabulary_) for _ in range(2)] == [["ant"], ["ant"]]


def test_stopwords_from_a_path_object(here):
    here.write("stop.txt", "the")
    assert list(BowVectorizer(stopwords=here / "stop.txt").fit(["the ant"]).vocabulary_) == ["ant"]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("stopwords.words", b"the"),
        ("stopwords.words", True),
        ("stopwords.words", [["the", "of"]]),
        ("stopwords.words", ["the", None]),
        ("stopwords.words", pd.Series(["the", np.nan])),
        ("stopwords.words", pd.DataFrame({"word": ["the"]})),
        ("stopwords.words", {"english": ["the"]}),
        ("stopwords.words", iter([])),
        ("tokenizer.pattern", re.compile("a+")),
        ("tokenizer.pattern", 7),
        ("tokenizer.type", str.split),
    ],
)
def test_a_value_of_the_wrong_type_is_never_read_as_its_text(key, value):
    with pytest.raises(bowcli.UsageError, match=f"{key} (cannot be (?s:.*) of type|is an iterator)"):
        BowVectorizer(settings={key: value}).fit(["the ant"])


def test_none_is_not_taken_for_scikit_learns_norm():
    with pytest.raises(bowcli.UsageError, match='"none" or "l2"'):
        BowVectorizer("sklearn", settings={"weighting.norm": None}).fit(["ant"])
    assert bowcli.vectorize(["ant ant"], {"weighting": {"norm": None}}).matrix.sum() == 2
