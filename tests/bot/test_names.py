"""One name means one thing."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]


def classes_in(package):
    return Counter(
        node.name
        for path in (ROOT / package).rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef)
    )


def test_no_class_of_the_bots_shares_its_name():
    ours = classes_in("bot")
    every = ours + classes_in("engine") + classes_in("render")
    assert len(ours) > 100
    assert [name for name in ours if every[name] > 1] == []
