from itertools import product
from random import Random
from statistics import fmean
from string import digits

import pytest

from engine.bulls.codes import Clue, Feedback, Mode, Variant, has_repeats, score
from engine.bulls.solver import find_candidates, next_guess, solve
from engine.bulls.solver.pools import decode, sample_ranks
from engine.bulls.words import dictionary, is_familiar, offensive_words
from engine.errors import Refusal
from harness.solver import games, most_frequent
from harness.words import all_words


@pytest.mark.parametrize("mode", [Mode.DIGITS, Mode.WORDS])
@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_any_string_is_solved_without_repeating_a_guess(mode, length):
    random = Random(length)
    for secret in (
        "".join(random.choices(Variant(mode).alphabet, k=length)),
        Variant(mode).alphabet[-1] * length,
    ):
        guesses = [step.clue.guess for step in solve(secret)]
        assert guesses[-1] == secret
        assert len(set(guesses)) == len(guesses) <= 16


@pytest.mark.parametrize("secret", ["cat", "qqx", "bzz", "042", "707", "1122"])
def test_the_counts_of_candidates_are_those_found_by_brute_force(secret):
    mode = Mode.of(secret)
    left = ["".join(code) for code in product(Variant(mode).alphabet, repeat=len(secret))]
    for step in solve(secret):
        left = [code for code in left if score(code, step.clue.guess) == step.clue.feedback]
        usual = [
            code
            for code in left
            if (code in all_words() if mode is Mode.WORDS else not has_repeats(code))
        ]
        assert (step.candidates_left, step.unusual) == (len(usual or left), not usual)


def test_words_are_solved_with_words_in_few_guesses():
    words = [word for word in dictionary(4) if word not in offensive_words()]
    solves = [solve(word) for word in Random(1).sample(words, 100)]
    assert all(step.clue.guess in all_words() for steps in solves for step in steps)
    assert sum(map(len, solves)) < 580


def test_off_the_tree_a_frequent_word_is_still_found_sooner_and_with_familiar_words():
    variant = Variant(Mode.WORDS, 4)

    def after_jazz(clues, _secrets):
        return next_guess(variant, clues) if clues else "jazz"

    misses = dict(games(after_jazz, dictionary(4)))
    frequent = [misses[word] for word in most_frequent(4) if is_familiar(word)]
    assert fmean(map(len, frequent)) < fmean(map(len, misses.values())) - 0.7
    assert all(is_familiar(guess) for guesses in frequent for guess in guesses)


def test_strings_are_counted_and_sampled_as_by_brute_force():
    random, variant = Random(2), Variant(Mode.DIGITS, 4, repeats=True)
    for _ in range(15):
        left = ["".join(code) for code in product(digits, repeat=4)]
        secret, clues = "".join(random.choices("0123", k=4)), []
        for _ in range(3):
            guess = "".join(random.choices("012345", k=4))
            clues.append(Clue(guess, score(secret, guess)))
            left = [code for code in left if score(code, guess) == clues[-1].feedback]
            candidates = find_candidates(variant, clues)
            sample = [decode(variant, code) for code in candidates.codes]
            assert candidates.count == len(left)
            assert sample == [left[rank] for rank in sample_ranks(2000, len(left))]


def test_millions_of_strings_are_counted_exactly():
    candidates = find_candidates(Variant(Mode.WORDS, 6), [Clue("qqqqqq", Feedback(2, 0))])
    assert candidates.count == 15 * 25**4
    assert candidates.unusual


@pytest.mark.parametrize("secret", ["4271", "lamp", "7707", "qzqx"])
def test_a_game_that_somebody_else_began_is_finished(secret):
    opening = "9876" if secret.isdigit() else "jazz"
    clues = [Clue(opening, score(secret, opening))]
    while clues[-1].guess != secret:
        guess = next_guess(Variant.of(secret), clues)
        clues.append(Clue(guess, score(secret, guess)))
        assert len(dict(clues)) == len(clues) <= 16


@pytest.mark.parametrize("mode", [Mode.DIGITS, Mode.WORDS])
@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_answers_at_random_end_in_a_refusal_without_repeating_a_guess(mode, length):
    random, variant = Random(length), Variant(mode, length)
    for _ in range(4):
        clues = []
        while find_candidates(variant, clues).count:
            feedback = Feedback(random.randrange(2), random.randrange(2))
            clues.append(Clue(next_guess(variant, clues), feedback))
            assert len(dict(clues)) == len(clues) < 30
        with pytest.raises(Refusal, match="No secret fits"):
            next_guess(variant, clues)


@pytest.mark.parametrize("feedback", [(3, 1), (0, 9), (5, 0), (-1, 2)])
def test_feedback_that_fits_nothing_is_refused(feedback):
    with pytest.raises(Refusal, match="No secret fits"):
        next_guess(Variant(), [Clue("0123", Feedback(*feedback))])


def test_a_secret_that_was_found_is_not_guessed_again():
    with pytest.raises(Refusal, match="has been found"):
        next_guess(Variant(), [Clue("0123", Feedback(4, 0))])
