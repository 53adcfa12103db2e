"""Worked examples from the tutorials that people learn the subject from."""

import pytest
from workspace import ROOT, assert_close

TEXTBOOK = ROOT / "examples/textbook"
LOVE = "you know I want your love. because I love you."
FAMILY = (TEXTBOOK / "family.txt").read_text()
DOG = (TEXTBOOK / "dog.txt").read_text()
PRICES = (TEXTBOOK / "prices.txt").read_text("utf-8")
BASEBALL = (
    "My wife likes to watch baseball games and my daughter likes to watch baseball games too\n"
    "My wife likes to play baseball"
)
FIRST_SEEN = "--set vocabulary.order=first-seen"


@pytest.mark.parametrize(
    ("text", "flags", "vocab", "table"),
    [
        (LOVE, "", "because|know|love|want|you|your", [[1, 1, 2, 1, 2, 1]]),
        (LOVE, "--tokenizer whitespace", "because|i|know|love|love.|want|you|you.|your", [[1, 2] + [1] * 7]),
        (
            FAMILY,
            "--set 'stopwords.words=[the, a, an, is, not]'",
            "everything|family|important|it|thing",
            [[1] * 5],
        ),
        (FAMILY, "--stopwords english", "family|important|thing", [[1, 1, 1]]),
        (DOG, f"--weighting binary {FIRST_SEEN}", "the|dog|bite|you", [[1] * 4] * 2),
        (
            DOG,
            "--ngrams 2-2",
            "bite the|bite you|dog bite|the dog|you bite",
            [[0, 1, 1, 1, 0], [1, 0, 0, 1, 1]],
        ),
        (
            BASEBALL,
            "",
            "and|baseball|daughter|games|likes|my|play|to|too|watch|wife",
            [[1, 2, 1, 2, 2, 2, 0, 2, 1, 2, 1], [0, 1, 0, 0, 1, 1, 1, 1, 0, 0, 1]],
        ),
        (
            PRICES.splitlines()[0],
            f"--tokenizer okt {FIRST_SEEN}",
            "정부|가|발표|하는|물가상승률|과|소비자|느끼는|은|다르다",
            [[1, 2, 1, 1, 2, 1, 1, 1, 1, 1]],
        ),
    ],
)
def test_counts(here, text, flags, vocab, table):
    out = here.of_text(text, flags)
    assert (out.vocab, out.table) == (vocab.split("|"), table)
    assert out.matrix.dtype == "int32"


def test_two_korean_sentences_on_the_vocabulary_of_both(here):
    here.run(f"bow vectorize {TEXTBOOK}/prices.txt --tokenizer okt {FIRST_SEEN} -o both")
    here.run(f"bow transform both {TEXTBOOK}/prices.txt --unit line -o out")
    out = here.output()
    assert out.vocab[10:] == ["는", "주로", "소비", "상품", "을", "기준", "으로", "느낀다"]
    assert out.table == [
        [1, 2, 1, 1, 2, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 1, 1, 1, 2, 1, 1, 1],
    ]


def test_sentences_by_their_most_frequent_terms(here):
    here.write(
        "song.txt",
        "Twinkle, Twinkle, little start. How I Wonder what you are. Up above the world so high. "
        "Like a diamond in the sky. Twinkle, Twinkle little start. how I wonder what you are.",
    )
    flags = "--stopwords english --max-terms 30 --set vocabulary.order=frequency --weighting binary"
    out = here.vectorize(f"song.txt --unit sentence {flags}")
    assert " ".join(out.vocab) == "twinkle little start wonder world high like diamond sky"
    verse = ["twinkle little start", "wonder"]
    assert out.bags == [*verse, "world high", "like diamond sky", *verse]
    assert set(out.matrix.data) == {1}


def test_tfidf_as_scikit_learn_teaches_it(here):
    out = here.vectorize(f"{TEXTBOOK}/love.txt --unit line --weighting tfidf")
    assert " ".join(out.vocab) == "do know like love should want what you your"
    rare, third = 0.46735098, 0.57735027
    want = [
        [0, rare, 0, rare, 0, rare, 0, 0.35543247, rare],
        [0, 0, 0.79596054, 0, 0, 0, 0, 0.60534851, 0],
        [third, 0, 0, 0, third, 0, third, 0, 0],
    ]
    assert_close(out.matrix, want, 1e-8)


def test_tfidf_as_tf_times_ln_n_over_df(here):
    flags = "--weighting tfidf --set weighting.idf=textbook --set weighting.norm=none"
    out = here.of_text("this is good\nthis is bad\nit is fine", flags)
    assert " ".join(out.vocab) == "bad fine good is it this"
    one, two = 1.09861229, 0.40546511
    assert_close(out.matrix, [[0, 0, one, 0, 0, two], [one, 0, 0, 0, 0, two], [0, one, 0, 0, one, 0]], 1e-8)


def test_naive_bayes_on_spam(here):
    here.run(f"bow vectorize {TEXTBOOK}/spam.tsv -o spam")
    [plain] = here.lines("echo you free lottery | bow classify spam - --alpha 0 --json")
    assert (plain["label"], plain["probability"]) == ("spam", 1)
    assert plain["log_joint"] == {"spam": pytest.approx(-5.11599581), "inbox": None}  # ln(6/1000), ln(0)
    [smoothed] = here.lines("echo you free lottery | bow classify spam - --json")
    assert (smoothed["label"], smoothed["probability"]) == ("spam", pytest.approx(0.8))
