"""Rebuild the solver's decision trees in engine/bulls/data.

python -m tools.build_trees                       # all of them
python -m tools.build_trees digits-4              # one, here with the proof that it is optimal
python -m tools.build_trees digits-4 --within 6   # the proof that six guesses are not enough
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np
import typer

from engine.bulls.codes import Feedback, Mode, Variant, score
from engine.bulls.solver.pools import are_probes, decode_all, inoffensive, legal_codes, likelihoods
from engine.bulls.solver.trees import tree_path
from engine.bulls.words import is_familiar
from tools.trees.puzzle import Vocabulary, lay_out
from tools.trees.search import IMPOSSIBLE, NO_GUESS, new_memo, search
from tools.trees.symmetry import successor_table

Route: TypeAlias = tuple[Feedback, ...]


class Recipe(NamedTuple):
    variant: Variant
    width: int | None = None
    """How many guesses to try for each set of candidates. Trying them all makes a proof."""
    turns: int | None = None
    """The most guesses that any secret may take."""


RECIPES = {
    tree_path(recipe.variant).stem: recipe
    for recipe in (
        Recipe(Variant(Mode.DIGITS, 3)),
        Recipe(Variant(Mode.DIGITS, 4)),
        Recipe(Variant(Mode.DIGITS, 5), width=4, turns=8),
        Recipe(Variant(Mode.COLOURS, 4)),
        Recipe(Variant(Mode.COLOURS, 5), width=3, turns=8),
        Recipe(Variant(Mode.WORDS, 3), width=16, turns=10),
        Recipe(Variant(Mode.WORDS, 4), width=16, turns=9),
        Recipe(Variant(Mode.WORDS, 5), width=8, turns=8),
        Recipe(Variant(Mode.WORDS, 6), width=6, turns=8),
    )
}


def write_tree(path: Path, tree: dict[Route, str]) -> None:
    """Write a tree in the format that `engine.bulls.solver.trees` reads."""
    with path.open("w", encoding="ascii") as file:
        for route, guess in sorted(tree.items()):
            print(guess, *(f"{bulls}{cows}" for bulls, cows in route), file=file)


def find_tree(recipe: Recipe) -> tuple[int, dict[Route, str]]:
    """Give the cost of the tree, and the guess for each route of feedbacks.

    The tree is empty if none was found within the recipe's turns.
    """
    codes = legal_codes(recipe.variant)
    names = decode_all(recipe.variant, codes)
    if recipe.variant.mode is not Mode.WORDS:
        vocabulary, successors = Vocabulary.plain(len(codes)), successor_table(codes)
    else:
        vocabulary = Vocabulary(
            weights=likelihoods(recipe.variant, codes).astype(np.int64),
            probes=are_probes(recipe.variant, codes),
            familiar=sum(map(is_familiar, names)),
            inoffensive=len(inoffensive(recipe.variant, codes)),
        )
        successors = np.zeros((1, len(codes)), np.int64)
    puzzle = lay_out(codes, vocabulary, successors, recipe.width or len(codes))
    turns = recipe.turns or len(codes)
    memo = new_memo()
    total, opening = search(puzzle, memo, np.arange(len(codes)), 0, turns, IMPOSSIBLE)
    if opening == NO_GUESS:
        return total, {}

    def recall(route: Route, candidates: list[int]) -> Iterator[tuple[Route, str]]:
        _, guess = search(puzzle, memo, np.array(candidates), 0, turns - len(route), IMPOSSIBLE)
        yield route, names[guess]
        parts = defaultdict(list)
        for secret in candidates:
            parts[score(names[secret], names[guess])].append(secret)
        for feedback, part in parts.items():
            if len(part) > 2:
                yield from recall((*route, feedback), part)

    return total, dict(recall((), list(range(len(codes)))))


def describe(recipe: Recipe, total: int) -> str:
    limit = f" within {recipe.turns} turns" if recipe.turns else ""
    if total >= IMPOSSIBLE:
        return f"no tree{limit} {'was found' if recipe.width else 'exists'}"
    claim = "the fewest found" if recipe.width else "proved the fewest"
    unit = "weighted guesses" if recipe.variant.mode is Mode.WORDS else "guesses"
    return f"{total:,} {unit} in total, {claim}{limit}"


def main(
    names: Annotated[list[str] | None, typer.Argument(help=", ".join(RECIPES))] = None,
    within: Annotated[
        int | None, typer.Option(min=3, help="Try this limit on turns, and write nothing.")
    ] = None,
) -> None:
    if unknown := set(names or ()) - set(RECIPES):
        raise typer.BadParameter(f"{min(unknown)} is not one of {', '.join(RECIPES)}.")
    for name in names or RECIPES:
        started = process_time()
        recipe = RECIPES[name]._replace(turns=within) if within else RECIPES[name]
        total, tree = find_tree(recipe)
        if tree and not within:
            write_tree(tree_path(recipe.variant), tree)
        print(f"{name}: {describe(recipe, total)} ({process_time() - started:.0f} s)")


if __name__ == "__main__":
    typer.run(main)
