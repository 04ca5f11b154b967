"""Nothing that could sting is said, unless it is the secret. test_trees.py covers every word."""

from itertools import combinations
from random import Random

import pytest

from engine.bulls.coach import hint, review
from engine.bulls.codes import Clue, Mode, Variant, score
from engine.bulls.opponent import Skill
from engine.bulls.solver import solve
from engine.bulls.words import blocked_words, offensive_words
from harness.words import all_words, probe_words
from tests.engine.bulls.duels import play

SENSITIVE = sorted(offensive_words() & all_words())
PLAYABLE = [word for word in SENSITIVE if len(word) > 3]


def misses(secret):
    *before, last = (step.clue.guess for step in solve(secret))
    assert last == secret
    return before


def test_the_list_has_the_words_that_would_be_the_natural_guess():
    assert {"gayer", "nude", "bigot", "damn", "idiot"} <= offensive_words()


def test_a_blocked_word_is_solved_without_saying_another():
    for secret in sorted(word for word in blocked_words() if len(word) <= 4)[::3]:
        assert offensive_words().isdisjoint(misses(secret))


@pytest.mark.slow
def test_a_string_one_letter_from_a_sensitive_word_is_solved_without_saying_it():
    for word in SENSITIVE[::4]:
        for secret in (f"q{word[1:]}", f"{word[:-1]}q"):
            assert offensive_words().isdisjoint(misses(secret))


def test_some_probe_tells_any_two_sensitive_words_apart():
    for one, other in combinations(SENSITIVE, 2):
        if len(one) == len(other):
            assert any(score(one, probe) != score(other, probe) for probe in probe_words(len(one)))


@pytest.mark.parametrize("skill", Skill)
def test_the_duel_opponent_says_one_only_to_win(skill):
    for seed, secret in enumerate(PLAYABLE[::8]):
        *before, _ = play(skill, secret, Random(seed), seed)
        assert offensive_words().isdisjoint(clue.guess for clue in before)


def test_a_hint_suggests_one_only_to_win():
    for secret in PLAYABLE[::8]:
        variant, clues = Variant(Mode.WORDS, len(secret), repeats=True), []
        while (guess := hint(variant, clues, secret=secret).guess) != secret:
            assert guess not in offensive_words()
            clues.append(Clue(guess, score(secret, guess)))


def test_the_coach_never_calls_one_the_best_guess_unless_nothing_else_was_left():
    random, fours = Random(0), [word for word in PLAYABLE if len(word) == 4]
    for _ in range(20):
        secret, *guesses = random.sample(fours, 8)
        for judged in review(Variant(Mode.WORDS, 4, repeats=True), secret, guesses).guesses:
            assert judged.best_guess not in offensive_words() or judged.before == 1
