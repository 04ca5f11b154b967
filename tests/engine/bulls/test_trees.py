"""Every shipped tree, replayed against every secret with the plain Python scoring."""

from functools import cache
from random import Random
from statistics import fmean

import pytest

from benchmarks.solver import TREES, every_secret, replay
from engine.bulls.codes import Clue, Feedback, Mode, Variant
from engine.bulls.rules import check_guess
from engine.bulls.solver import solve
from engine.bulls.solver.trees import tree_guess, tree_path
from engine.bulls.words import common_words

TOTAL_AND_WORST = {
    "digits-3": (3_575, 7),
    "digits-4": (26_274, 7),
    "digits-5": (172_242, 8),
    "words-3": (4_570, 9),
    "words-4": (17_129, 8),
    "words-5": (32_781, 7),
    "words-6": (53_071, 7),
}


def name(variant):
    return tree_path(variant).stem


@cache
def replayed(variant):
    """Give each secret's number of guesses, and how many decisions the tree made."""
    decisions = []

    def follow_tree(clues, secrets):
        if len(secrets) <= 2:
            return secrets[0]
        decisions.append(tree_guess(variant, clues))
        check_guess(variant, decisions[-1], tried=dict(clues))
        return decisions[-1]

    return dict(replay(follow_tree, every_secret(variant))), len(decisions)


@pytest.mark.parametrize("variant", TREES, ids=name)
def test_a_tree_finds_every_secret_in_the_published_number_of_guesses(variant):
    guesses, decisions = replayed(variant)
    assert guesses.keys() == set(every_secret(variant))
    assert (sum(guesses.values()), max(guesses.values())) == TOTAL_AND_WORST[name(variant)]
    assert decisions == len(tree_path(variant).read_text().splitlines())


@pytest.mark.parametrize("variant", TREES, ids=name)
def test_the_solver_follows_its_tree(variant):
    guesses, _ = replayed(variant)
    for secret in Random(0).sample(sorted(guesses), 25):
        assert len(solve(secret)) == guesses[secret]


def test_common_words_take_no_longer_than_the_rest():
    guesses, _ = replayed(Variant(Mode.WORDS, 4))
    assert fmean(guesses[word] for word in common_words(4)) <= fmean(guesses.values())


def test_a_tree_has_no_guess_for_a_game_that_it_did_not_play():
    assert tree_guess(Variant(), [Clue("0123", Feedback(0, 1))])
    assert tree_guess(Variant(), [Clue("1234", Feedback(0, 1))]) is None
    assert tree_guess(Variant(repeats=True), []) is None
    assert tree_guess(Variant(length=6), []) is None
