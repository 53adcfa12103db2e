"""Imports point down the table in docs/architecture.md."""

import re

from workspace import ROOT


def test_imports_point_one_way():
    table = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Layout")[1].split("## ")[0]
    rows = [
        re.findall(r"`(\w+)[/.]", line.split("|")[1]) for line in table.splitlines() if line.startswith("| `")
    ]
    depth = {name: number for number, names in enumerate(rows) for name in names}
    paths = [path for path in (ROOT / "bowcli").rglob("*.py") if not path.name.startswith("__")]
    for path in paths:
        own, source = path.relative_to(ROOT / "bowcli").parts[0].removesuffix(".py"), path.read_text("utf-8")
        imported = re.findall(r"from bowcli(?:\.| import )(\w+)", source)
        assert [name for name in imported if depth[name] < depth[own]] == [], path
        assert own == "cli" or "import click" not in source, path
    assert len(paths) > 50
