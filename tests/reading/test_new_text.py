"""The command line and Python read new text by one rule."""

import json

import openpyxl
import pandas as pd
import pytest

import bowcli

pytestmark = pytest.mark.filterwarnings("ignore:.*as a title")

TRAINING = "no,topic,day,body,text\n1,food,mon,warm bread,see body\n2,sky,tue,cold star,see body\n"
FIELDS = "--id-field no --label-field topic --keep-field day --text-field body"
FULL = {"no": "7", "topic": "sky", "day": "wed", "body": "star", "text": "bread"}
DEFAULTS = {"id": "8", "label": "food", "text": "bread"}


def transformed(here, name, flags="", **keywords):
    """The bags and the documents that the command gives, which Python must give too."""
    here.run(f"bow transform model {name} {flags} -o out")
    out = here.output()
    ours = bowcli.transform(bowcli.load("model"), bowcli.files(name), **keywords)
    assert (ours.matrix != out.matrix).nnz == 0
    assert ours.documents.to_pylist() == bowcli.load("out").documents.to_pylist()
    return out.bags, out.documents


@pytest.fixture
def model(here, monkeypatch):
    monkeypatch.chdir(here.path)
    here.write("train.csv", TRAINING)
    here.run(f"bow vectorize train.csv {FIELDS} -o model")


def write(here, name, record):
    match name.rpartition(".")[2]:
        case "csv":
            here.write(name, f"A title\n\n{';'.join(record)};more\n{';'.join(record.values())};x\n")
        case "jsonl":
            here.write_jsonl(name, [record])
        case "json":
            here.write(name, json.dumps([record]))
        case "parquet":
            pd.DataFrame([record]).to_parquet(here / name)
        case "xlsx":
            book = openpyxl.Workbook()
            book.active.append(list(record))
            book.active.append(list(record.values()))
            book.save(here / name)


@pytest.mark.parametrize("name", ["new.csv", "new.jsonl", "new.json", "new.parquet", "new.xlsx"])
def test_the_folders_fields_apply_where_a_file_has_them_and_else_the_defaults(here, model, name):
    write(here, name, FULL)
    assert transformed(here, name) == (["star"], [{"id": "7", "label": "sky", "day": "wed"}])
    write(here, name, DEFAULTS)
    assert transformed(here, name) == (["bread"], [{"id": "8", "label": "food"}])
    write(here, name, {"body": "star"})
    assert transformed(here, name) == (["star"], [{"id": f"{name}:1"}])


def test_each_file_goes_by_its_own_fields(here, model):
    write(here, "new/a.csv", FULL)
    write(here, "new/b.jsonl", DEFAULTS)
    here.write("new/c.json", '["cold"]')
    here.write("new/d.txt", "warm")
    assert transformed(here, "new")[0] == ["star", "bread", "cold", "warm"]


def test_a_record_may_lack_the_folders_label(here, model):
    here.write_jsonl("new.jsonl", [{"body": "star"}, {"body": "star", "topic": "sky"}, {"body": "star"}])
    assert [each.get("label") for each in transformed(here, "new.jsonl")[1]] == [None, "sky", None]


def test_the_call_comes_first_and_its_fields_must_be_there(here, model):
    write(here, "new.csv", FULL)
    here.write("c.yaml", "input: {text_field: text}")
    assert transformed(here, "new.csv", "--text-field text", text_field="text")[0] == ["bread"]
    assert transformed(here, "new.csv", "-c c.yaml", config="c.yaml")[0] == ["bread"]
    assert transformed(here, "new.csv", "-c count", config="count") == transformed(here, "new.csv")
    write(here, "new.csv", DEFAULTS)
    here.fails("bow transform model new.csv --label-field topic -o out", 'no field "topic"')


def test_a_file_with_neither_text_field_is_told_of_the_folders(here, model):
    write(here, "new.jsonl", {"content": "star"})
    here.fails("bow transform model new.jsonl -o out", 'no field "body"', "content", "--text-field")


def test_a_file_with_only_some_of_the_text_fields_is_refused(here, model):
    here.run("bow vectorize train.csv --text-field topic --text-field body -o two")
    write(here, "new.jsonl", {"body": "star", "text": "bread"})
    here.fails("bow transform two new.jsonl -o out", 'no field "topic"')


def test_an_empty_list_in_the_first_record_does_not_hide_the_folders_field(here, monkeypatch):
    monkeypatch.chdir(here.path)
    here.write_jsonl("train.jsonl", [{"posts": [{"body": "star"}, {"body": "bread"}]}])
    here.run("bow vectorize train.jsonl --text-field posts.body -o model")
    here.write_jsonl(
        "new.jsonl", [{"posts": [], "text": "bread"}, {"posts": [{"body": "star"}], "text": "bread"}]
    )
    assert transformed(here, "new.jsonl")[0] == ["star"]


def test_column_numbers_do_not_pick_among_named_columns(here, model):
    here.run("bow vectorize train.csv --text-field 4 --label-field 2 --keep-field 3 -o model")
    here.write("new.csv", "id,text,label,note\n8,bread,food,star\n")
    assert transformed(here, "new.csv") == (["bread"], [{"id": "8", "label": "food"}])


def test_search_keeps_every_field_whose_name_is_like_one_of_its_columns(here):
    here.write_jsonl("in.jsonl", [{"text": "star", "score": "5", "(score)": "z"}])
    here.run("bow vectorize in.jsonl --keep-field score --keep-field '(score)' -o model")
    [line] = here.lines("bow search model star --json")
    assert (line["(score)"], line["((score))"]) == ("5", "z")


def test_search_and_classify_follow_the_same_rule(here, model):
    write(here, "new.csv", FULL)
    new, vectors = bowcli.files("new.csv"), bowcli.load("model")
    found = here.lines("bow search model --queries new.csv --json")
    assert [(line["query"], line["id"]) for line in found] == [("7", "2")]
    assert vectors.search(new).to_pylist() == found
    labelled = here.lines("bow classify model new.csv --json")
    assert [(line["id"], line["label"], line["true_label"]) for line in labelled] == [("7", "sky", "sky")]
    assert vectors.classify(new).to_pylist() == labelled


def test_how_the_folders_files_were_saved_does_not_carry_over(here, monkeypatch):
    monkeypatch.chdir(here.path)
    here.write("train.tsv", "food\t빵집\nsky\t별빛\n", "cp949")
    here.run("bow vectorize train.tsv --encoding cp949 --no-header --label-field 1 --text-field 2 -o model")
    here.write_jsonl("new.jsonl", [{"text": "별빛", "id": "빵집"}])
    assert transformed(here, "new.jsonl") == (["별빛"], [{"id": "빵집"}])
    here.write("new.tsv", "sky\t별빛\n")
    assert transformed(here, "new.tsv", "--no-header", no_header=True) == (
        ["별빛"],
        [{"id": "new.tsv:1", "label": "sky"}],
    )
    here.write("one.tsv", "별빛\n빵집\n")
    assert transformed(here, "one.tsv", "--no-header", no_header=True) == (
        ["별빛", "빵집"],
        [{"id": "one.tsv:1"}, {"id": "one.tsv:2"}],
    )


def test_the_name_of_a_new_files_folder_is_no_label(here):
    here.write("train/food/a.txt", "warm bread")
    here.write("train/sky/b.txt", "cold star")
    here.write("inbox/c.txt", "star")
    here.run("bow vectorize train --label-field folder -o model")
    [line] = here.lines("bow classify model inbox --json")
    assert line["label"] == "sky" and "true_label" not in line


def test_another_unit_gets_a_warning_unless_the_call_chose_one(here):
    here.of_text("ant\nbee")
    here.write_jsonl("new.jsonl", ["ant"])
    assert "a row for each line" in here.run("bow transform out in.txt -q -o new").stderr
    with pytest.warns(bowcli.BowWarning, match="input.unit='line'"):
        assert bowcli.load(here / "out").transform(bowcli.files(here / "in.txt")).shape[0] == 1
    for quiet in ("in.txt --unit line", "in.txt --unit file", "new.jsonl"):
        assert here.run(f"bow transform out {quiet} -q -o new").stderr == ""


def test_fields_that_clash_are_refused_before_the_old_output_is_touched(here, model):
    before = here.contents("model")
    with pytest.raises(bowcli.UsageError, match="no kept field"):
        bowcli.transform(bowcli.load("model"), bowcli.files("train.csv"), keep_field="id", output="model")
    assert here.contents("model") == before
