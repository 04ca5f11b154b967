"""Decision trees, found ahead of time by tools/build_trees.py.

A file has a line for each decision: the guess, then the feedbacks that lead to it, each as its
bulls and cows. So `1456 01` says to guess 1456 when the opening scores +0 -1. One or two candidates
need no decision, and have no line.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from engine.bulls.codes import Clue, Mode, Variant
from engine.bulls.words import DATA


def tree_guess(variant: Variant, clues: Sequence[Clue]) -> str | None:
    """Look up the next guess, if every guess so far was the tree's own."""
    if variant.mode is Mode.DIGITS and variant.repeats:
        return None
    tree, route = _read_tree(variant), ""
    for guess, (bulls, cows) in clues:
        if tree.get(route) != guess:
            return None
        route = f"{route} {bulls}{cows}".lstrip()
    return tree.get(route)


def tree_path(variant: Variant) -> Path:
    folder = DATA / variant.language if variant.mode is Mode.WORDS else DATA
    return folder / "trees" / f"{variant.mode}-{variant.length}.txt"


@cache
def _read_tree(variant: Variant) -> dict[str, str]:
    path = tree_path(variant)
    if not path.exists():
        return {}
    lines = (line.partition(" ") for line in path.read_text(encoding="ascii").splitlines())
    return {route: guess for guess, _, route in lines}
