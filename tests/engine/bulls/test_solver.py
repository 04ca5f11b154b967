from itertools import product
from random import Random

import pytest

from engine.bulls.codes import Clue, Feedback, Mode, Variant, has_repeats, score
from engine.bulls.solver import next_guess, solve
from engine.bulls.words import all_words, blocked_words, dictionary
from engine.errors import Refusal


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_any_string_is_solved_without_repeating_a_guess(mode, length):
    random = Random(length)
    for secret in ("".join(random.choices(mode.alphabet, k=length)), mode.alphabet[-1] * length):
        guesses = [step.clue.guess for step in solve(secret)]
        assert guesses[-1] == secret
        assert len(set(guesses)) == len(guesses) <= 16


@pytest.mark.parametrize("secret", ["cat", "qqx", "bzz", "042", "707", "1122"])
def test_the_counts_of_candidates_are_those_found_by_brute_force(secret):
    mode = Mode.of(secret)
    left = ["".join(code) for code in product(mode.alphabet, repeat=len(secret))]
    for step in solve(secret):
        left = [code for code in left if score(code, step.clue.guess) == step.clue.feedback]
        usual = [
            code
            for code in left
            if (code in all_words() if mode is Mode.WORDS else not has_repeats(code))
        ]
        assert (step.candidates_left, step.unusual) == (len(usual or left), not usual)


def test_words_are_solved_with_words_in_few_guesses():
    solves = [solve(word) for word in Random(1).sample(dictionary(4), 100)]
    assert all(step.clue.guess in all_words() for steps in solves for step in steps)
    assert sum(map(len, solves)) < 580


def test_an_obscenity_is_said_only_when_it_is_the_secret():
    for secret in sorted(word for word in blocked_words() if len(word) == 4)[::3]:
        *before, last = (step.clue.guess for step in solve(secret))
        assert last == secret
        assert not blocked_words() & set(before)


def test_feedback_that_fits_nothing_is_refused():
    clues = [Clue("0123", Feedback(3, 1))]
    with pytest.raises(Refusal, match="No secret fits"):
        next_guess(Variant(), clues)
