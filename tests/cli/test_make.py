import os
import shutil

import pytest
from workspace import ROOT

MAKEFILE = (
    "out/matrix.npz:\n\tbow vectorize texts 'more/*.txt' -c c.yaml -o out --depfile out.d\n-include out.d\n"
)


def let_time_pass(here):
    """Make all that exists older, in the same order, so that no test depends on the clock's grain."""
    for path in (here.path, *here.path.rglob("*")):
        earlier = path.stat().st_mtime_ns - 10**10
        os.utime(path, ns=(earlier, earlier))


def commands(here, flags=""):
    printed = here.run(f"make {flags}").stdout
    let_time_pass(here)
    return [" ".join(line.split()[1:3]) for line in printed.splitlines() if line.startswith("bow ")]


def test_the_example_makefile_reads_only_what_changed(here):
    shutil.copytree(
        ROOT / "examples/make", here.path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build")
    )
    afterwards = {
        "merge build/shards/monday",
        "transform build/model",
        "classify build/model",
        "dedupe held-out.jsonl",
    }
    assert set(commands(here, "-j2")) == {
        "vectorize shards/monday.jsonl",
        "vectorize shards/tuesday.jsonl",
        *afterwards,
    }
    assert commands(here, "-j2") == []
    here.write_jsonl("shards/wednesday.jsonl", [{"text": "A comet", "label": "space"}])
    assert set(commands(here, "-j2")) == {"vectorize shards/wednesday.jsonl", *afterwards}
    assert "comet" in here.output("build/held-out").vocab
    (here / "shards/wednesday.jsonl").unlink()
    assert set(commands(here, "-j2")) == afterwards
    here.write_jsonl("held-out.jsonl", [{"text": "bread", "label": "space"}])
    here.fails("make -j2", "under --min-accuracy", status=2)
    here.run("head -1 shards/monday.jsonl > held-out.jsonl")
    here.fails("make -j2", "over --max-share", status=2)


@pytest.fixture
def built(here):
    files = {"Makefile": MAKEFILE, "texts/deep/a.txt": "ant", "more/b.txt": "bee", "stop.txt": "the"}
    for name, content in (files | {"c.yaml": "stopwords: {files: [stop.txt]}"}).items():
        here.write(name, content)


@pytest.mark.parametrize(
    "change",
    [
        "touch c.yaml",
        "touch stop.txt",
        "touch more/b.txt",
        "echo cow > texts/deep/c.txt",
        "echo cow > more/c.txt",
        "rm more/b.txt; echo cow > more/c.txt",
        "mv texts/deep/a.txt texts; rmdir texts/deep",
    ],
)
def test_any_change_rebuilds_once(here, built, change):
    assert [len(commands(here)), len(commands(here))] == [1, 0]
    here.run(change)
    assert [len(commands(here)), len(commands(here))] == [1, 0]


@pytest.mark.parametrize(
    "name",
    [
        "a b#c.txt",
        "$(shell touch hacked).txt",
        "a:b;c=d|e%f",
        "a\\ b*[x]?",
        "tab\tand\nline",
        "lib(member).txt",
        "한글 & ",
        "a&",
    ],
)
def test_a_file_name_stays_a_name(here, built, name):
    here.write(f"texts/{name}", "cow")
    assert [len(commands(here)), len(commands(here))] == [1, 0]
    here.write(f"texts/{name}", "emu")
    assert len(commands(here)) == 1
    (here / f"texts/{name}").unlink()
    assert [len(commands(here)), len(commands(here))] == [1, 0]
    assert not (here / "hacked").exists()
