"""What users install works away from the checkout, with no extras, however they got it."""

import sys

import pytest
from workspace import ROOT

COMMIT = """
    git -C source init --quiet; git -C source add .
    git -C source -c user.name=test -c user.email=test@example.com commit --quiet --message test
"""
# Each makes something that pip can install, and names it.
SOURCES = {
    "sdist": (f"{sys.executable} -m build --sdist --outdir dist source", "dist/*.tar.gz"),
    "git URL": (COMMIT, '"git+file://$PWD/source"'),
    "source zip": (f"{COMMIT} git -C source archive --prefix bow/ -o ../bow.zip HEAD", "bow.zip"),
    "clone without links": (f"{COMMIT} git clone --quiet -c core.symlinks=false source clone", "./clone"),
}


@pytest.fixture
def source(here):
    here.run(f"mkdir source; cp -RP {ROOT}/{{bowcli,configs,pyproject.toml,README.md,.gitignore}} source")


def check_the_main_job(here, bow):
    here.run(f"""
        rm -rf source clone
        {bow} init tfidf > c.yaml
        echo 'The ant 그리고 <b>학교에</b>' > in.txt
        {bow} vectorize in.txt -c c.yaml --remove html --stopwords english --stopwords korean -o out
        {bow} vectorize in.txt -c news -o nouns
        {bow} terms out -o t.xlsx; {bow} tokenize t.xlsx --text-field term
    """)
    assert (here.output().vocab, here.output("nouns").vocab) == (["ant", "학교에"], ["ant", "the", "학교"])


def test_a_wheel_in_a_clean_environment(here, source):
    here.run(f"""
        {sys.executable} -m build --outdir dist source; {sys.executable} -m venv env
        env/bin/pip install --quiet dist/*.whl; ls env/lib/*/site-packages/bowcli/py.typed
    """)
    check_the_main_job(here, "env/bin/bow")
    here.fails("env/bin/bow show out --plot p.png", "-m pip install matplotlib")


def test_uv_tool_and_its_advice_on_an_extra(here, source):
    here.run(
        f"UV_TOOL_DIR=$PWD/tools UV_TOOL_BIN_DIR=$PWD/bin uv tool install --python {sys.executable} ./source"
    )
    check_the_main_job(here, "bin/bow")
    advice = here.fails("bin/bow show out --plot p.png").partition("Install it with: ")[2]
    assert advice.startswith("uv pip install")
    here.run(f"{advice}\nbin/bow show out --plot p.png")


@pytest.mark.parametrize("way", SOURCES)
def test_other_sources(here, source, way):
    make, name = SOURCES[way]
    here.run(f"{make}\n{sys.executable} -m pip install --quiet --no-deps --target site {name}")
    python = f"PYTHONPATH=$PWD/site {sys.executable}"
    assert here.run(f"{python} -c 'import bowcli; print(bowcli.__file__)'").stdout.startswith(
        str(here / "site")
    )
    check_the_main_job(here, f"{python} -m bowcli")
