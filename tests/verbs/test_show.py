import pytest
from wcwidth import wcswidth


def test_the_description_and_the_small_table(here):
    here.of_text("물가상승률 ant ant\n물가상승률 물", "--weighting tfidf --set weighting.tf=log")
    text = here.run("bow show out").stdout
    assert "2 documents by 3 terms, 4 values, 33.33% zeros" in text
    assert "(1 + ln tf) * (ln((1 + N) / (1 + df)) + 1)" in text and "weighting.tf: log" in text
    _, terms, matrix = (part.splitlines()[1:] for part in text.split("\n\n"))
    assert [line.split() for line in terms] == [
        ["term", "df", "count"],
        ["ant", "1", "2"],
        ["물가상승률", "2", "2"],
        ["물", "1", "1"],
    ]
    assert matrix[0].split() == ["ant", "물", "물가상승률"] and len(matrix) == 3
    for table in (terms, matrix):
        assert len(set(map(wcswidth, table))) == 1


def test_a_very_common_term_keeps_its_place_at_the_end_of_the_top(here):
    here.of_text("ant " * 100_000 + " ".join(f"w{n}" for n in range(30)))
    assert here.lines("bow show out --top 1 --json")[0]["top_terms"] == [
        {"term": "ant", "df": 1, "count": 100_000}
    ]


def test_a_hashed_folder(here):
    here.of_text("ant ant", "--set vocabulary.hash_buckets=1")
    assert here.lines("bow show out --json")[0]["top_terms"] == [{"bucket": 0, "df": 1, "count": 2}]


@pytest.mark.parametrize(
    "command", ["show out", "keywords out", "keywords out --json", "tokenize in.jsonl", "similar out --id x"]
)
def test_users_text_cannot_drive_the_terminal(here, command):
    here.write_jsonl("in.jsonl", [{"id": "a\x1b[2J\x9b\r", "text": "\x1b]0;hi\x07 ant"}])
    here.vectorize("in.jsonl --tokenizer whitespace")
    done = here.run(f"bow {command} || true")
    assert "2J" in done.stdout + done.stderr
    assert not set("\x1b\x07\x9b") & set(done.stdout + done.stderr)


def test_a_plot_draws_hangul_and_leaves_dollars_alone(here):
    here.of_text(r"영화 영화 $\frac$", "--tokenizer whitespace")
    assert here.run("bow show out --plot p.svg; bow show out --plot p.png").stderr == ""
    assert "영화" in (here / "p.svg").read_text("utf-8")
    assert (here / "p.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_says_when_no_font_has_a_character(here):
    here.of_text("ant \U0003134a")
    assert "no installed font has \U0003134a" in here.run("bow show out --plot p.png").stderr


@pytest.mark.parametrize(
    ("scheme", "top"),
    [("count", {"term": "bee", "df": 1, "count": 2}), ("tfidf", {"term": "bee", "df": 1})],
)
def test_a_transformed_folder_shows_its_own_terms(here, scheme, top):
    here.of_text("ant ant ant bee", f"--weighting {scheme}")
    here.run("echo bee bee | bow transform out - -o new; bow show new --plot p.svg")
    assert here.lines("bow show new --json")[0]["top_terms"] == [top]
    assert "<!-- ant -->" not in (picture := (here / "p.svg").read_text()) and "<!-- bee -->" in picture
