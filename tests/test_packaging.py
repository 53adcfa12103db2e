"""What users install works away from the checkout, with no extras."""

import sys

import pytest
from workspace import ROOT

INSTALLS = {
    "wheel": f"{sys.executable} -m build --outdir dist source; env/bin/pip install --quiet dist/*.whl",
    "git": """
        git -C source init --quiet; git -C source add .
        git -C source -c user.name=test -c user.email=test@example.com commit --quiet --message test
        env/bin/pip install --quiet "git+file://$PWD/source"
    """,
}


@pytest.mark.parametrize("way", INSTALLS)
def test_a_clean_install(here, way):
    here.run(f"""
        mkdir source; cp -R {ROOT}/{{bowcli,pyproject.toml,README.md,.gitignore}} source
        {sys.executable} -m venv env
        {INSTALLS[way]}
        rm -rf source
        env/bin/bow init tfidf > c.yaml
        echo 'The ant 그리고 학교에' > in.txt
        env/bin/bow vectorize in.txt -c c.yaml --stopwords english --stopwords korean -o out
        env/bin/bow vectorize in.txt -c nouns -o nouns
        env/bin/bow show out
        ls env/lib/*/site-packages/bowcli/py.typed
    """)
    assert here.output().vocab == ["ant", "학교에"]
    assert here.output("nouns").vocab == ["학교"]
    here.fails("env/bin/bow show out --plot p.png", "pip install '.[plot]'")
