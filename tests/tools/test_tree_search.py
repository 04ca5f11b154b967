"""The proof of optimality is only as good as the search's pruning, so check it against none."""

from collections import Counter, defaultdict
from functools import cache
from itertools import compress
from math import inf
from random import Random

import numpy as np
import pytest

from engine.bulls.codes import Mode, Variant, score
from engine.bulls.solver.pools import encode, legal_codes
from engine.bulls.solver.trees import tree_path
from engine.bulls.words import dictionary
from harness.solver import every_secret
from tools.build_trees import RECIPES, find_tree, write_tree
from tools.trees.puzzle import Vocabulary, lay_out
from tools.trees.search import IMPOSSIBLE, NO_GUESS, new_memo, search
from tools.trees.symmetry import successor_table

pytestmark = pytest.mark.slow  # these tools compile kernels of their own


def least_cost_by_brute_force(codes, vocabulary, turns):
    weights = dict(zip(codes, vocabulary.weights.tolist(), strict=True))
    probes = set(compress(codes, vocabulary.probes))
    familiar, inoffensive = set(codes[: vocabulary.familiar]), set(codes[: vocabulary.inoffensive])

    @cache
    def least(secrets, turns):
        if len(secrets) == 1 and not secrets & inoffensive:
            return weights[min(secrets)] if turns >= 3 else inf
        guesses = probes | (secrets & familiar or secrets & inoffensive)
        return min(cost(guess, secrets, turns) for guess in guesses) if turns else inf

    def cost(guess, secrets, turns):
        parts = defaultdict(list)
        for secret in set(secrets) - {guess}:
            parts[score(secret, guess)].append(secret)
        weight = sum(weights[secret] for secret in secrets)
        return weight + sum(least(frozenset(part), turns - 1) for part in parts.values())

    return least(frozenset(codes), turns)


UNEVEN = Vocabulary(
    weights=np.array([42, 40, 33, 25, 25, 18, 14, 11, *[10] * 8]),
    probes=np.arange(16) < 9,
    familiar=11,
    inoffensive=14,
)


@pytest.mark.parametrize("vocabulary", [Vocabulary.plain(16), UNEVEN], ids=["plain", "uneven"])
@pytest.mark.parametrize("turns", [3, 4, 5, 7])
@pytest.mark.parametrize("seed", range(6))
def test_the_search_agrees_with_brute_force(seed, turns, vocabulary):
    # Words with letters in common are hard to tell apart, so that the floors are not met.
    family = [word for word in dictionary(3) if word[1] in "ae" and word[2] in "dept"]
    words = Random(seed).sample(family, 16)
    codes = encode(Variant(Mode.WORDS, 3), words)
    puzzle = lay_out(codes, vocabulary, np.zeros((1, 16), np.int64), width=16)
    cost, guess = search(puzzle, new_memo(), np.arange(16), 0, turns, IMPOSSIBLE)
    least = least_cost_by_brute_force(words, vocabulary, turns)
    assert (inf if guess == NO_GUESS else cost) == least


def test_a_bound_that_cannot_be_beaten_gets_a_floor_and_no_guess():
    codes = legal_codes(Variant(length=3))
    puzzle = lay_out(codes, Vocabulary.plain(720), successor_table(codes), width=len(codes))
    assert search(puzzle, new_memo(), np.arange(720), 0, 720, 3575) == (3575, NO_GUESS)


@pytest.mark.parametrize(
    ("variant", "histories"),
    [
        (Variant(length=3), (["012"], ["012", "034"], ["012", "120"])),
        (Variant(Mode.COLOURS, 3), (["111"], ["112"], ["112", "133"], ["123", "231"])),
    ],
)
def test_symmetry_leaves_out_only_guesses_that_split_as_a_kept_one_does(variant, histories):
    codes, successors = every_secret(variant), successor_table(legal_codes(variant))

    @cache
    def feedbacks(guess):
        return [score(code, guess) for code in codes]

    def profile(*guesses):
        return frozenset(Counter(zip(*map(feedbacks, guesses), strict=True)).items())

    for history in histories:
        group = 0
        for guess in history:
            group = successors[group, codes.index(guess)]
        kept = [codes[guess] for guess in np.flatnonzero(successors[group] >= 0)]
        assert len(kept) < min(130, len(codes))
        # Every code would take long, and every seventh has each digit in each place.
        assert {profile(*history, code) for code in codes[::7]} <= {
            profile(*history, code) for code in kept
        }


def test_four_digits_have_one_opening_and_twenty_second_guesses():
    successors = successor_table(legal_codes(Variant()))
    assert np.count_nonzero(successors[:2] >= 0, axis=1).tolist() == [1, 20]


def test_four_pegs_have_an_opening_for_each_pattern_of_repeats():
    variant = Variant(Mode.COLOURS)
    codes, openings = every_secret(variant), successor_table(legal_codes(variant))[0]
    kept = [codes[guess] for guess in np.flatnonzero(openings >= 0)]
    assert kept == ["1111", "1112", "1122", "1123", "1234"]


def test_symmetry_does_not_change_the_least_cost_of_pegs():
    codes = legal_codes(Variant(Mode.COLOURS, 3))

    def least(successors):
        puzzle = lay_out(codes, Vocabulary.plain(216), successors, width=216)
        return search(puzzle, new_memo(), np.arange(216), 0, 216, IMPOSSIBLE)[0]

    assert least(successor_table(codes)) == least(np.zeros((1, 216), np.int64))


def test_the_tool_rebuilds_a_shipped_tree_exactly(tmp_path):
    recipe = RECIPES["digits-3"]
    total, tree = find_tree(recipe)
    write_tree(tmp_path / "tree.txt", tree)
    assert total == 3575
    assert (tmp_path / "tree.txt").read_text() == tree_path(recipe.variant).read_text()


def test_a_limit_on_turns_costs_guesses_or_leaves_no_tree():
    assert find_tree(RECIPES["digits-3"]._replace(turns=6))[0] == 3576
    assert find_tree(RECIPES["digits-3"]._replace(turns=5))[1] == {}
