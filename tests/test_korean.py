"""The three analyzers, against the libraries themselves."""

import json
import re
import sys

import pytest
from workspace import korean

from bowcli.running import cache
from bowcli.tokenizers.morphemes import from_slashed, with_prefixes_joined

TEXTS = [
    "가나.한국 좋.다,,최고!?~ .시작 했.어요",
    *korean(3000),
    "사과\n포도 \u3000학교에\u00a0간다\x00\x01\u200b끝",
    "a/b\t\x01/Foreign 끝",
]
CLEAN = [re.sub("[\\s\x00-\x1f\u200b]", " ", text.lower()) for text in TEXTS]
SEVERAL_JOBS = "BOW_BATCH_BYTES=30000"
NO_JAVA = "mkdir -p fake; touch fake/libjvm.so; JAVA_HOME=$PWD/fake"
# In a process of its own, since a JVM cannot be stopped.
KONLPY = """
import json, sys
from konlpy.tag import Okt
okt, texts = Okt(), json.load(sys.stdin)
print(json.dumps([[okt.morphs(text, norm=both, stem=both) for text in texts] for both in (False, True)]))
"""


def words_only(documents):
    return [[token for token in tokens if re.search(r"[^\W_]", token)] for tokens in documents]


def test_okt_equals_konlpy(here):
    here.write_jsonl("in.jsonl", TEXTS)
    here.write("clean.json", json.dumps(CLEAN))
    here.write("oracle.py", KONLPY)
    [[plain, stemmed]] = here.lines(f"{sys.executable} oracle.py < clean.json")
    run = "in.jsonl --tokenizer okt -j 3"
    assert here.terms(run, SEVERAL_JOBS) == words_only(plain)
    assert here.terms(f"{run} --set tokenizer.keep_punctuation=true") == plain
    assert here.terms(
        f"{run} --set tokenizer.lemmatize=true --set tokenizer.fix_spelling=true"
    ) == words_only(stemmed)


def test_mecab_equals_the_library(here):
    import mecab_ko

    here.write_jsonl("in.jsonl", TEXTS)
    tagger = mecab_ko.Tagger("-Owakati")
    own = [tagger.parse(text).split() for text in CLEAN]
    assert here.terms("in.jsonl --tokenizer mecab -j 3", SEVERAL_JOBS) == words_only(own)
    assert here.terms("in.jsonl --tokenizer mecab --set tokenizer.keep_punctuation=true") == own


def test_kiwi_equals_the_library(here):
    from kiwipiepy import Kiwi

    here.write_jsonl("in.jsonl", TEXTS)
    own = [[token.form for token in tokens] for tokens in Kiwi().tokenize(CLEAN, compatible_jamo=True)]
    assert here.terms("in.jsonl --tokenizer kiwi -j 3", SEVERAL_JOBS) == words_only(own)


@pytest.mark.parametrize("analyzer", ["okt", "mecab", "kiwi"])
def test_word_classes_and_dictionary_forms_have_the_same_names(here, analyzer):
    flags = f"--tokenizer {analyzer} --set tokenizer.lemmatize=true"
    flags += " --set 'tokenizer.pos=[noun, verb, latin, number]'"
    out = here.of_text("학생이 도서관에서 책을 읽었다.\nGPU 서버를 3 샀다", flags)
    assert out.bags == ["도서관 읽다 책 학생", "3 gpu 사다 서버"]


@pytest.mark.parametrize("analyzer", ["okt", "mecab", "kiwi"])
def test_the_stopword_list_keeps_negations(here, analyzer):
    flags = f"--tokenizer {analyzer} --stopwords korean --set tokenizer.lemmatize=true"
    out = here.of_text("그리고 친구는 학교에 안 갔다\n재미가 없다", flags)
    assert out.bags == ["가다 안 친구 학교", "없다 재미"]


@pytest.mark.parametrize(
    ("text", "flags", "vocab"),
    [
        (
            "친구가 학교에 갔다",
            "--set tokenizer.lemmatize=true --set 'stopwords.words=[가, 에]'",
            "가다|친구|학교",
        ),
        ("ㅋㅋㅠㅠ 영화", "--set normalize.unicode=nfkc --set tokenizer.pos=noun", "영화"),
        ("\u1112\u1161\u11a8\u1100\u116d\u110b\u1166", "--set tokenizer.pos=Josa", "에"),
        (
            "사과\u2028포도 \u3000학교에\u00a0간다",
            "--set vocabulary.order=first-seen",
            "사과|포도|학교|에|간다",
        ),
    ],
)
def test_okt_traps(here, text, flags, vocab):
    assert here.of_text(text, f"--tokenizer okt {flags}").vocab == vocab.split("|")


def test_mecabs_dictionary_forms_are_of_the_same_verb(here):
    forms = {
        "범죄를 막아야 한다": "막다 하다",
        "학교에 가야 한다": "가다 하다",
        "웃게 하세요": "웃다 하다",
        "감동을 주는 노래를 듣고": "듣다 주다",
        "글을 쓰고 잠을 자고": "쓰다 자다",
        "재미있게 만드는": "만들다 재미있다",
        "뒤늦게 깨달았다": "깨닫다 뒤늦다",
        "미소를 지었다": "짓다",
        "경기에 지고 또 졌어": "지다",
        "화가 났어": "나다",
        "잘 만든 영화를 만든다": "만들다",
    }
    flags = "--tokenizer mecab --set tokenizer.lemmatize=true --set 'tokenizer.pos=[verb, adjective]'"
    assert here.of_text("\n".join(forms), flags).bags == list(forms.values())


@pytest.mark.parametrize("flags", ["", "--set tokenizer.pos=noun"])
def test_no_mecab_token_ends_in_a_space(here, flags):
    assert here.of_text("캘리 수업\n수업 캘리", f"--tokenizer mecab {flags}").bags == ["수업 캘리"] * 2


@pytest.mark.parametrize("analyzer", ["mecab", "kiwi"])
def test_a_noun_keeps_its_prefix(here, analyzer):
    text = "불공정 불평등 비정규직 무책임\n공정 제1장"
    assert here.of_text(text, f"-c nouns --tokenizer {analyzer}").bags == [
        "무책임 불공정 불평등 비정규직",
        "공정 장",
    ]
    assert "불공정" not in here.of_text(text, f"--tokenizer {analyzer} --set tokenizer.pos=NNG").vocab


def test_prefixes_join_in_a_row_but_never_across_texts():
    found = from_slashed(["초/XPN\t고/XPN\t화질/NNG\t비/XPN\t", "정규/NNG\t반/XPN\t제/XPN\t1/SN\t"])
    forms, _, (places, offsets) = with_prefixes_joined(found, frozenset(["NNG"]))
    assert [forms[place] for place in places] == ["초고화질", "비", "정규", "반", "제", "1"]
    assert offsets.tolist() == [0, 2, 6]


@pytest.mark.parametrize("flags", ["--set 'stopwords.words=[ㄴ]'", "--stopwords korean"])
def test_a_typed_consonant_is_kiwis_ending(here, flags):
    assert here.of_text("예쁜 꽃", "--tokenizer kiwi").vocab == ["ㄴ", "꽃", "예쁘"]
    assert here.of_text("예쁜 꽃", f"--tokenizer kiwi {flags}").vocab == ["꽃", "예쁘"]


def test_kiwi_mends_spelling(here):
    assert "재밌" in here.of_text("재밋었다", "--tokenizer kiwi --set tokenizer.fix_spelling=true").vocab


@pytest.mark.parametrize(("analyzer", "word"), [("okt", "제로웨이스트"), ("kiwi", "점심메뉴")])
def test_user_words_take_effect_after_a_run_without_them(here, analyzer, word):
    here.write("words.txt", f"{word}\n")
    assert word not in here.of_text(f"{word}를 실천", f"--tokenizer {analyzer}").vocab
    out = here.of_text(f"{word}를 실천", f"--tokenizer {analyzer} --set tokenizer.user_words=words.txt")
    assert out.vocab == ["를", "실천", word]
    assert "Warning" not in out.stderr


def test_a_user_word_that_okt_splits_is_named_even_from_the_cache(here):
    here.write("words.txt", "K팝\n제로웨이스트\n")
    here.write("in.txt", "K팝을 듣다")
    for before in ("", NO_JAVA):
        stderr = here.vectorize("in.txt --tokenizer okt --set tokenizer.user_words=words.txt", before).stderr
        assert "whole: k팝." in stderr


def test_long_unspaced_text_is_cut_and_counted(here):
    out = here.of_text("오늘날씨가정말좋아서공원에갔다" * 100 + "\n" + "가" * 400, "--tokenizer okt")
    assert "공원" in out.vocab
    assert "linear: 3." in out.stderr


def test_java_is_missing(here):
    here.write("in.txt", "학교")
    here.fails(f"{NO_JAVA} bow vectorize in.txt --tokenizer okt -o out", "Java", "install", "mecab", "kiwi")
    here.fails(f"{NO_JAVA} bow vectorize absent.txt --tokenizer okt -o out", "absent.txt", status=2)
    assert here.vectorize("in.txt", NO_JAVA).vocab == ["학교"]


def test_java_on_the_path_is_the_one_used(here):
    here.write("in.txt", "학교")
    here.run(
        "mkdir -p jdk/bin jdk/lib/server; touch jdk/bin/java jdk/lib/server/libjvm.so; chmod +x jdk/bin/java"
    )
    here.fails(
        "unset JAVA_HOME; PATH=$PWD/jdk/bin:$PATH bow vectorize in.txt --tokenizer okt -o out",
        "jdk/lib/server",
    )


def test_the_jvm_prints_nothing_whatever_its_options(here):
    done = here.run(
        "echo 학교에 | LC_ALL=C JAVA_TOOL_OPTIONS='-XX:+UseSerialGC -verbose:gc' "
        "bow tokenize - --tokenizer okt"
    )
    assert (done.stdout, done.stderr) == ('{"id": "-", "terms": ["학교", "에"]}\n', "")


@pytest.mark.parametrize(("analyzer", "module"), [("mecab", "mecab_ko"), ("kiwi", "kiwipiepy")])
def test_a_missing_extra(here, analyzer, module):
    here.write(f"hidden/{module}.py", "raise ImportError('not here')")
    here.fails(
        f"echo 학교 | PYTHONPATH=hidden bow tokenize - --tokenizer {analyzer}", f"pip install '.[{analyzer}]'"
    )


def test_a_warm_cache_needs_no_java_and_is_private(here, private_cache):
    here.write_jsonl("in.jsonl", korean(200))
    run = "bow vectorize in.jsonl --tokenizer okt"
    here.run(f"{run} --no-cache -o cold")
    assert not list(private_cache.iterdir())
    here.run(f"{run} -o a & {run} -o b; wait $!; {NO_JAVA} {run} -o warm")
    assert here.contents("warm") == here.contents("a") == here.contents("b") == here.contents("cold")
    assert all(path.stat().st_mode & 0o077 == 0 for path in private_cache.rglob("*"))
    here.run(f"{NO_JAVA} {run} --min-df 2 --set tokenizer.pos=noun -o other")
    here.fails(f"{NO_JAVA} {run} --set tokenizer.lemmatize=true -o other", "Java")
    here.fails(f"{NO_JAVA} {run} --no-cache -o other", "Java")


def test_a_damaged_or_unwritable_cache_costs_only_time(here, private_cache):
    want = here.of_text("친구가 학교에 갔다", "--tokenizer okt").vocab
    [path] = private_cache.rglob("*.z")
    path.write_bytes(path.read_bytes()[:-5])
    for before in ("", NO_JAVA, "BOW_CACHE_DIR=in.txt/cache"):
        assert here.vectorize("in.txt --tokenizer okt", before).vocab == want


def test_the_cache_stays_within_its_bounds(private_cache, monkeypatch):
    for number in range(200):
        cache.WordCache({"key": 1}).add({f"word{number}": f"analysis{number}"})
    assert len(list(private_cache.rglob("*.z"))) <= 65
    assert cache.WordCache({"key": 1}).words == {
        f"word{number}": f"analysis{number}" for number in range(200)
    }
    monkeypatch.setattr(cache, "MOST_BYTES", 1000)
    cache.WordCache({"key": 2}).add({"new": "kept"})
    assert sum(path.stat().st_size for path in private_cache.rglob("*.z")) <= 1000
    assert cache.WordCache({"key": 2}).words == {"new": "kept"}
