"""Whole nouns, from each of the three analyzers."""

import pytest
from workspace import DATA_FILES, korean

import bowcli
from bowcli.arrays.ragged import Ragged
from bowcli.text.nouns.joining import JoinPieces
from bowcli.text.tokenizers.kiwi.analyzer import Analyzer
from bowcli.text.tokenizers.korean import tagged_tokens

ANALYZERS = ["okt", "mecab", "kiwi"]


def terms(texts, *configs, **keywords):
    return [
        " ".join(row) for row in bowcli.tokenize(list(texts), list(configs), **keywords)["terms"].to_pylist()
    ]


def assert_terms(expected, *configs, **keywords):
    assert dict(zip(expected, terms(expected, *configs, **keywords), strict=True)) == expected


LONG_NOUNS = {
    "신규 확진자와 무주택자에게 재난지원금을 지급": "신규 확진자 무주택자 재난 지원금 지급",
    "탈원전과 공수처 정책에 대한 세입자의 논란": "탈원전 공수처 정책 세입자 논란",
    "고령화와 양극화를 걱정하는 학생들": "고령화 양극화 걱정 학생",
    "다주택자와 저소득층의 실업률": "다주택자 저소득층 실업률",
    "교육환경과 사회적 책임": "교육 환경 사회 책임",
    "비 정규 노동, 비정규직 노동": "정규 노동 비정규직 노동",
    "AI 규제와 5G, LH 투기, G20 정상, R&D 예산": "ai 규제 5g lh 투기 g20 정상 r&d 예산",
    "발전하는 AI. K방역은 끝": "발전 ai k방역",
    "여행 후기 #바다 #제주_맛집": "여행 후기 바다 제주 맛집",
    "모두 다시 가장 다른 문제에 대한 답변이라며 정말 아주 크게 말했다": "문제 답변",
    "학생 130여명과 교사 두 명의 의견, 5분거리": "학생 교사 의견 거리",
    "누구나 여러분의 의견을 들을 수도 있다": "의견",
    "한국의 수도 서울": "한국 수도 서울",
    "숙소가 깔끔하고 주인이 친절합니다": "숙소 주인 친절",
    "이란과 이천의 안보 문제": "이란 이천 안보 문제",
    "손님과 사장님": "손님 사장",
    "'사랑'이란 노래를 보고 왔다": "사랑 노래",
    "카드사가 밝혔다": "카드사",
    "건설사를 보니 연체율도 높다": "건설사 연체율",
    "걸 수도 있어서 가방 사고 싶어 화가 났다": "가방",
    "자세한 내용은 https://example.com/news 참조": "내용 참조",
}


@pytest.mark.parametrize("analyzer", ANALYZERS)
@pytest.mark.parametrize("preset", ["news", "nouns"])
def test_the_nouns_that_a_reader_would_name(analyzer, preset):
    found = terms(LONG_NOUNS, preset, tokenizer=analyzer)
    long = [" ".join(word for word in row.split() if len(word) > 1) for row in found]
    assert dict(zip(LONG_NOUNS, long, strict=True)) == LONG_NOUNS


@pytest.mark.parametrize("analyzer", ["okt", "kiwi"])
def test_nouns_that_look_like_a_determiner_a_counter_or_a_verb(analyzer):
    expected = {"이사회에서": "이사회", "이영화는": "영화", "G20회의": "g20 회의", "2020시즌": "시즌"}
    expected |= {"필요한 편의 시설": "필요 편의 시설", "문제를 보고했다": "문제 보고"}
    assert_terms(expected, "news", tokenizer=analyzer)


@pytest.mark.parametrize("analyzer", ANALYZERS)
def test_short_nouns_stay_and_bound_ones_go(analyzer):
    assert_terms(
        {"우리 집의 방이 더 넓은 것 같다": "집 방", "책 3권과 물": "책 물", "이날 이곳 물": "물"},
        "nouns",
        tokenizer=analyzer,
    )


@pytest.mark.parametrize("analyzer", ANALYZERS)
def test_pronouns_go_with_the_korean_stopwords_and_can_be_kept(analyzer):
    text, bare = ["여러분 누구나 학생"], {"tokenizer": {"type": analyzer, "pos": "noun"}}
    assert terms(text, bare) == ["여러분 누구 학생"]
    assert terms(text, bare, stopwords="korean") == ["학생"]
    assert terms(text, bare, {"stopwords": {"builtin": "korean", "keep": "여러분"}}) == ["여러분 학생"]


@pytest.mark.parametrize("analyzer", ANALYZERS)
def test_a_user_word_is_a_noun_whatever_the_lists_say(analyzer):
    words = ["가장", "흑돼지", "코로나19", "수도"]
    expected = {
        "가장의 #흑돼지": "가장 흑돼지",
        "코로나19도 코로나19등": "코로나19 코로나19",
        "갈 수도": "수도",
    }
    assert_terms(expected, "news", tokenizer=analyzer, user_words=words)


def test_okts_own_nouns_can_still_be_had(here):
    flags = "--tokenizer okt --set 'tokenizer.pos=[noun]' --set tokenizer.whole_nouns=false"
    assert here.of_text("신규 확진자에 대한", flags).vocab == ["대한", "신규", "진자", "확"]


@pytest.mark.parametrize("analyzer", ["mecab", "kiwi"])
def test_without_whole_nouns_only_a_prefix_joins(analyzer):
    config = {"tokenizer": {"type": analyzer, "pos": "noun", "whole_nouns": False}}
    assert terms(["불공정 고령화 제1장"], config) == ["불공정 고령 장"]
    assert terms(["불공정"], {"tokenizer": {"type": analyzer, "pos": "NNG"}}) == ["공정"]


def test_tags_say_why_a_false_noun_went(here):
    [line] = here.lines("echo 가장 큰 확진자에 대한 | bow tokenize - -c news --tags")
    assert [tuple(token.values()) for token in line["tokens"] if len(token["text"]) > 1] == [
        ("가장", "Adverb", "tokenizer.pos"),
        ("확진자", "Noun", None),
        ("대한", "Noun", "tokenizer.whole_nouns"),
    ]


def test_other_word_classes_keep_their_words():
    def found(*pos):
        config = {"tokenizer": {"type": "okt", "pos": ["noun", *pos], "lemmatize": True}}
        return terms(["2020년 가장 친절한 #숙소"], config)[0]

    assert found() == "친절 숙소"
    assert found("adjective", "adverb", "number") == "2020년 가장 친절하다 숙소"
    assert found("Hashtag") == "친절 #숙소"


@pytest.mark.parametrize("text", ["대한 위해", "\x01"])
def test_a_corpus_with_no_real_noun_is_told_so(here, text):
    here.write("in.txt", text + " " * 30)
    phrase = "whole_nouns" if text != "\x01" else "found no tokens"
    here.fails("bow vectorize in.txt --tokenizer okt --set tokenizer.pos=noun -o out", phrase)


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ("초/XPN 고/XPN 화질/NNG", "초고화질"),
        ("중앙/NNG 지/JX 검/NNG 장/XSN", "중앙지검장"),
        ("동의/NNG 요/JX 구서/NNG", "동의 요구서"),
        ("사랑/NNG 과/JC 전쟁/NNG", "사랑 과 전쟁"),
        ("수/NNG 사/NNG 본부/NNG", "수사 본부"),
        ("간소/XR 화/XSN 들/XSN", "간소화 들"),
        ("깨끗/XR 하/XSA", "깨끗 하"),
        ("3/SN 층/NNG 건물/NNG", "3 층 건물"),
        ("천/NR 만/NR 원/NNB", "천 만 원"),
        ("퇴근/NNG 후/NNG", "퇴근 후"),
        ("f/SL 35/SN a/SL 형/XSN", "f35a 형"),
        ("a/SL &/SW 3/SN", "a & 3"),
    ],
)
def test_which_pieces_join(pieces, words):
    forms, tags = zip(*(piece.split("/") for piece in pieces.split()), strict=True)
    tokens = tagged_tokens(list(forms), list(tags), Ragged.of([list(range(len(forms)))]))
    assert JoinPieces("NNG", "SL", whole=True)(tokens).tolist() == [words.split()]


@pytest.mark.parametrize("whole", [True, False])
def test_pieces_never_join_across_texts(whole):
    tokens = tagged_tokens(["비", "정규"], ["XPN", "NNG"], Ragged.of([[0, 1, 0], [], [1, 0]]))
    assert JoinPieces("NNG", "SL", whole)(tokens).tolist() == [["비정규", "비"], [], ["정규", "비"]]


@pytest.mark.parametrize("analyzer", ANALYZERS)
def test_the_same_bytes_for_any_batches_and_jobs(here, analyzer):
    here.write_jsonl("in.jsonl", [*korean(1500), *["할", "수도 두", "명의 비", "정규"] * 50])
    command = f"bow vectorize in.jsonl -c news --tokenizer {analyzer} --ngrams 1-2"
    here.run(f"{command} -j1 -o one; BOW_BATCH_BYTES=300 {command} -j3 -o many")
    assert here.contents("one", DATA_FILES) == here.contents("many", DATA_FILES)


def test_kiwi_meets_each_word_once_across_batches_and_leaves_nothing_on_disk(monkeypatch, private_cache):
    analyzed, of_words = [], Analyzer.of_words
    monkeypatch.setattr(
        Analyzer, "of_words", lambda self, words: analyzed.extend(words.to_pylist()) or of_words(self, words)
    )
    monkeypatch.setenv("BOW_BATCH_BYTES", "1000")
    words = [f"정책{chr(ord('가') + number)}" for number in range(1200)]
    texts = [" ".join(words), "!! ".join(words), "ㅋㅋ ".join([*words, "확진자"])]
    first, second, third = terms(texts, "news", tokenizer="kiwi")
    assert first == second == third.removesuffix(" 확진자")
    assert len(analyzed) == len(set(analyzed)) > 1200 and not list(private_cache.iterdir())


@pytest.mark.parametrize("settings", [{"min_length": 1}, {"pos": ["noun", "verb"]}, {"whole_nouns": False}])
def test_kiwi_reads_sentences_where_neighbours_matter(monkeypatch, settings):
    monkeypatch.setattr(Analyzer, "of_words", None)
    assert terms(["주택 정책"], "news", {"tokenizer": settings}, tokenizer="kiwi") == ["주택 정책"]


def test_kiwi_cuts_a_very_long_word_and_loses_nothing():
    assert terms(["학교" * 12_000], "news", tokenizer="kiwi")[0].replace(" ", "") == "학교" * 12_000
