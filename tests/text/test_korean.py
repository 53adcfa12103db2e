"""What the three analyzers share, and MeCab and Kiwi against the libraries themselves."""

import re

import pytest
from workspace import korean

import bowcli

TEXTS = [
    "가나.한국 좋.다,,최고!?~ .시작 했.어요",
    *korean(3000),
    "사과\n포도 \u3000학교에\u00a0간다\x00\x01\u200b끝",
    "a/b\t\x01/Foreign 끝",
]
CLEAN = [re.sub("[\\s\x00-\x1f\u200b]", " ", text.lower()) for text in TEXTS]
SEVERAL_JOBS = "BOW_BATCH_BYTES=30000"


def words_only(documents):
    return [[token for token in tokens if re.search(r"[^\W_]", token)] for tokens in documents]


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


@pytest.mark.parametrize(("analyzer", "module"), [("mecab", "mecab_ko"), ("kiwi", "kiwipiepy")])
def test_a_missing_extra(here, analyzer, module):
    here.write(f"hidden/{module}.py", "raise ImportError('not here')")
    here.fails(
        f"echo 학교 | PYTHONPATH=hidden bow tokenize - --tokenizer {analyzer}",
        f"pip install {module.replace('_', '-')}",
    )


@pytest.mark.parametrize(
    ("analyzer", "noun", "particle"),
    [("okt", "Noun", "Josa"), ("mecab", "NNG", "JKO"), ("kiwi", "NNG", "JKO")],
)
def test_tags_show_why_a_word_was_dropped(here, analyzer, noun, particle):
    here.write("in.txt", "학교 물을 사진!")
    flags = "--set tokenizer.min_length=2 --set stopwords.words=사진"
    [line] = here.lines(f"bow tokenize in.txt --tokenizer {analyzer} --set tokenizer.pos=noun {flags} --tags")
    assert line["terms"] == ["학교"]
    assert [tuple(token.values()) for token in line["tokens"][:4]] == [
        ("학교", noun, None),
        ("물", noun, "tokenizer.min_length"),
        ("을", particle, "tokenizer.pos"),
        ("사진", noun, "stopwords"),
    ]
    assert line["tokens"][4]["dropped_by"] == "tokenizer.keep_punctuation"
    table = bowcli.tokenize(["학교"], tokenizer=analyzer, tags=True)
    assert table["tokens"].to_pylist() == [[{"text": "학교", "tag": noun, "dropped_by": None}]]


@pytest.mark.parametrize("analyzer", ["okt", "mecab", "kiwi"])
def test_the_news_preset(here, analyzer):
    text = "<p>정부는 이날 새 정책을 발표했다.</p> 기자 kim@example.com http://a.kr 무단전재 및 재배포 금지"
    text += " Copyright ⓒ 연합뉴스. All rights reserved."
    out = here.of_text(text, f"-c news --tokenizer {analyzer}")
    assert out.vocab == ["발표", "정부", "정책"] and "Warning" not in out.stderr


@pytest.mark.parametrize("analyzer", ["mecab", "kiwi"])
def test_a_long_document_is_cut_between_sentences_and_loses_nothing(analyzer):
    sentence, config = "학교에서 친구를 만났다. ", {"tokenizer": {"type": analyzer, "lemmatize": True}}
    [own, long, unspaced] = bowcli.tokenize([sentence, sentence * 3000, "학교" * 12_000], config)[
        "terms"
    ].to_pylist()
    assert long == own * 3000 and "".join(unspaced) == "학교" * 12_000
