import json
from dataclasses import replace

import jsonschema
import pytest
import yaml
from workspace import ROOT

import bowcli
from bowcli.config.resolve import config_entries, resolve
from bowcli.config.settings import DECLARED, Settings

PRESETS = sorted(path.stem for path in (ROOT / "configs").glob("*.yaml"))


@pytest.mark.parametrize(
    ("config", "line", "phrase"),
    [
        ("vocabulary:\n  mindf: 2", 2, 'Did you mean "min_df"?'),
        ("vocabulary:\n  min_df: 1\n  min_df: 5", 3, "already set at c.yaml:2"),
        ("ngrams: {max: 2}\nngrams: {min: 2}", 2, "already set"),
        ("Tokeniser:\n  type: okt", 1, '"tokenizer"'),
        ("min_df: 2", 1, 'under "vocabulary:"'),
        ("ngrams:\n  min_df: 2", 2, "vocabulary.min_df"),
        ("tokenizer: okt", 1, "type: ..."),
        ("weighting:\n  scheme: tf-idf", 2, '"tfidf"'),
        ('tokenizer:\n  pattern: "\\b[a-z]+\\b"', 2, "single quotes"),
        ('tokenizer:\n  pattern: "\\w+"', 2, "single quotes"),
        ("tokenizer:\n  pattern: [a-z]+", 2, "single quotes"),
        ("tokenizer:\n  pattern: [a-z]", 2, "single quotes"),
        ("tokenizer:\n  pattern: #\\w+", 2, "single quotes"),
        ("stopwords:\n  words:\n    - #tag", 3, "single quotes"),
        ("tokenizer:\n  pattern: '(a)(b)'", 2, "2 capture groups"),
        ("tokenizer:\n  pattern: '(a'", 2, "re says"),
        ("tokenizer:\n\ttype: okt", 2, "spaces"),
        ("tokenizer:\n  type: whitespace\n  lemmatize: true", 3, "no effect"),
        ("tokenizer:\n  type: okt\n  pos: [nouns]", 3, '"noun"'),
        ("tokenizer:\n  stem: englsh", 2, '"english"'),
        ("weighting:\n  k1: 2", 2, "bm25"),
        ("weighting:\n  scheme: bm25\n  b: nan", 3, "from 0 to 1"),
        ("vocabulary:\n  hash_buckets: 8\n  min_df: 2", 3, "hash_buckets"),
        ("vocabulary:\n  min_df: 1.0", 2, "100%"),
        ("vocabulary:\n  max_df: 1", 2, "100%"),
        ("vocabulary:\n  min_df: 5\n  max_df: 2", 3, "under min_df"),
        ("ngrams:\n  min: 2", 2, "ngrams.max"),
        ("ngrams:\n  max: 33", 2, "to 32"),
        ("weighting: {scheme: tfidf}\noutput:\n  dtype: int32", 3, "float32"),
        ("input:\n  encoding: korean-ish", 2, "cp949"),
        ("stopwords:\n  files: [absent.txt]", 2, "absent.txt"),
        ("ngrams: {max: 2}\n---\nngrams: {max: 3}", 3, "second"),
    ],
)
def test_a_fault_gives_its_line_and_cure(here, config, line, phrase):
    here.write("c.yaml", config + "\n")
    here.fails("echo ant | bow vectorize - -c c.yaml -o out", f"c.yaml:{line}:", phrase, status=2)
    assert not (here / "out").exists()


def test_words_are_words_whatever_yaml_makes_of_them(here):
    config = "\ufeffstopwords:\r\n  words: [no, on, null, 010, 1e3]\r\nvocabulary:\r\n  min_df: 1e-3\r\n"
    assert here.of_text("no ant on null 010 1e3", config=config).vocab == ["ant"]


def test_flags_override_the_config(here):
    out = here.of_text(
        "ant bee cow", "--set ngrams.min=2 --max-terms 1", "ngrams: {max: 2}\nvocabulary: {max_terms: 9}"
    )
    assert out.vocab == ["ant bee"]


def test_a_flag_that_changes_the_tokenizer_or_scheme_sets_the_old_keys_aside(here):
    config = (
        "tokenizer: {type: okt, pos: [noun], min_length: 2}\nweighting: {scheme: tfidf, tf: log, norm: l2}"
    )
    out = here.of_text("a ant, ant,", "--tokenizer whitespace --weighting count", config)
    assert (out.vocab, out.table) == (["ant,"], [[2]])


def test_paths_are_relative_to_the_config(here):
    here.write("sub/c.yaml", "stopwords: {files: stop.txt}")
    here.write("sub/stop.txt", "# a comment\nbee\n")
    here.write("stop.txt", "ant\n")
    assert here.of_text("ant bee comment", "-c sub/c.yaml").vocab == ["ant", "comment"]


@pytest.mark.parametrize(
    ("flags", "phrase"),
    [
        ("--set ngrams", "key=VALUE"),
        ("--set min_df=2", "vocabulary.min_df"),
        ("--ngrams two", "1-2"),
        ("--min-df x", "--min-df"),
        ("-c tfdif", '"tfidf"'),
        ("--stopwords englsh", "english"),
    ],
)
def test_faulty_flags(here, flags, phrase):
    here.fails(f"echo ant | bow vectorize - {flags} -o out", phrase, status=2)


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_prints_and_works(here, preset):
    here.run(f"bow init {preset} > c.yaml")
    assert (here / "c.yaml").read_bytes() == (ROOT / f"configs/{preset}.yaml").read_bytes()
    assert here.vectorize(f"{ROOT}/examples/korean.jsonl -c c.yaml").matrix.shape[0] == 12


def test_the_schema_takes_the_presets_and_the_defaults_and_no_typo(here):
    schema = json.loads(here.run("bow init --schema").stdout)
    presets = [yaml.safe_load((ROOT / f"configs/{preset}.yaml").read_bytes()) for preset in PRESETS]
    for config in (*presets, Settings().to_mapping()):
        jsonschema.validate(config, schema)
    for config in ({"vocabulary": {"mindf": 2}}, {"weighting": {"scheme": "tf"}}, {"ngrams": {"max": 0}}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(config, schema)


def test_configs_are_layered(here):
    out = here.of_text("the ant ant", "-c binary", "stopwords: {builtin: [english]}")
    assert (out.vocab, out.table) == (["ant"], [[1]])


def test_a_flag_that_a_shard_cannot_use_gets_a_warning_and_a_config_does_not(here):
    assert "min_df has no effect" in here.of_text("ant", "--counts-only --min-df 2").stderr
    assert "Warning" not in here.of_text("ant", "--counts-only", "vocabulary: {min_df: 2}").stderr


def test_word_lists_with_other_separators(here):
    here.write("stop.txt", "the, and,of;to\tin,\n1,000\n,\n")
    flags = "--tokenizer whitespace --stopwords stop.txt"
    assert here.of_text("the and of to in 1,000 , 000 ant", flags).vocab == ["000", "ant"]
    here.write("stop.txt", "a b c d e f g h i j")
    here.fails(f"bow tokenize in.txt {flags}", "stop.txt:1:", "own line", status=2)


@pytest.mark.parametrize(
    ("layers", "same_as"),
    [
        ("-c tfidf -c bm25", "-c bm25"),
        ("-c bm25 -c tfidf -c binary", "-c binary"),
        ("-c tfidf -c bm25 --weighting tfidf", "--weighting tfidf"),
        ("-c sklearn -c sentiment", "-c sentiment"),
        ("-c log.yaml --weighting tfidf", "--weighting tfidf --set weighting.tf=log"),
    ],
)
def test_every_layer_overrides_by_one_rule(here, layers, same_as):
    here.write("log.yaml", "weighting: {tf: log}")
    assert (
        here.of_text("ant ant bee\nbee cow", layers).table
        == here.of_text("ant ant bee\nbee cow", same_as).table
    )


@pytest.mark.parametrize(
    ("layers", "vocab"),
    [
        ("", "cow dog eel fox"),
        ("-c sub/c.yaml", "eel"),
        ("--set stopwords.words=cow --set stopwords.words=dog --stopwords sub/stop.txt", "eel fox"),
        ("--remove mentions", "cow dog eel"),
        ("--set 'stopwords.words=[]' --set stopwords.words=cow", "ant dog eel fox"),
        ("--set 'clean.remove=[]' --remove mentions", "cow div dog eel"),
        ("--set stopwords.files=null --set 'stopwords.builtin=[]'", "bee cow dog eel fox the"),
        ("--set stopwords.keep=ant --set stopwords.keep=the", "ant cow dog eel fox the"),
    ],
)
def test_lists_add_up_and_an_empty_one_clears(here, layers, vocab):
    here.write("a.yaml", "clean: {remove: html}\nstopwords: {builtin: english, words: ant, files: stop.txt}")
    here.write("stop.txt", "bee")
    here.write("sub/c.yaml", "clean: {remove: mentions}\nstopwords: {words: cow, files: stop.txt}")
    here.write("sub/stop.txt", "dog")
    assert here.of_text("<div>the ant bee cow dog eel @fox", f"-c a.yaml {layers}").vocab == vocab.split()


def test_cleaning_rules_add_up_in_order_and_one_given_again_runs_once():
    first = {"clean": {"patterns": ["x+"], "replace": [["a", "ab"]]}}
    second = {"clean": {"patterns": ["y+", "x+"], "replace": [["a", "ab"], ["b", "c"]]}}
    assert bowcli.vectorize(["a xx yy"], [first, second]).vocabulary == ["ac"]


def test_keywords_add_to_a_config():
    config = {"clean": {"remove": "html"}, "stopwords": {"words": "ant"}}
    text = ["<div>ant bee cow @dog"]
    assert bowcli.vectorize(text, config, stopwords=["bee"], remove="mentions").vocabulary == ["cow"]
    assert bowcli.vectorize(text, config, stopwords=[]).vocabulary == ["ant", "bee", "cow", "dog"]
    cleared = {"stopwords.words": []}
    assert bowcli.vectorize(text, config, stopwords=["bee"], settings=cleared).vocabulary == [
        "ant",
        "cow",
        "dog",
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_clears_a_list(preset):
    adding = [entry for entry in config_entries(preset) if DECLARED[entry.key].adds_up]
    assert [entry.key for entry in adding if not entry.raw] == []


@pytest.mark.parametrize(
    ("section", "changes", "setting"),
    [
        ("input", {"id_field": "no", "keep_fields": ("id",)}, "input.keep_fields"),
        ("tokenizer", {"type": "okt", "pos": ("NNG",)}, "tokenizer.pos"),
        ("ngrams", {"min": 2}, "ngrams.min"),
        ("vocabulary", {"min_df": 5, "max_df": 2}, "vocabulary.max_df"),
        ("output", {"dtype": "int32"}, "output.dtype"),
    ],
)
def test_replace_cannot_make_settings_that_clash(section, changes, setting):
    settings = resolve(config_entries("tfidf")).settings
    with pytest.raises(bowcli.UsageError) as caught:
        replace(settings, **{section: replace(getattr(settings, section), **changes)})
    assert caught.value.setting == setting


def test_shards_whose_labels_came_from_different_settings_merge(here):
    here.write("a.csv", "topic,text\nx,ant\n")
    here.write("b.csv", "label,text\ny,bee\n")
    here.run("bow vectorize a.csv --label-field topic --counts-only -o a")
    here.run("bow vectorize b.csv --keep-field label --counts-only -o b; bow merge a b -o out")
    assert bowcli.load(here / "out").labels == ["x", "y"]


@pytest.mark.parametrize("settings", [["x"], "ngrams.max=2", {1: 2}])
def test_the_settings_keyword_must_map_keys_to_values(settings):
    with pytest.raises(bowcli.UsageError, match="settings"):
        bowcli.vectorize(["ant"], settings=settings)
