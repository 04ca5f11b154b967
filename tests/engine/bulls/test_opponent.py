from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from engine.bulls.codes import Clue, Feedback, Mode, Variant, score
from engine.bulls.opponent import ELO, Skill, duel_guess
from engine.bulls.rules import check_guess, pick_secret
from engine.bulls.solver import solve


def play(skill, secret, random):
    variant, clues = Variant.of(secret), []
    while not clues or clues[-1].guess != secret:
        guess = duel_guess(skill, variant, clues, random)
        check_guess(variant, guess, tried=dict(clues))
        clues.append(Clue(guess, score(secret, guess)))
    return clues


@pytest.mark.parametrize("skill", Skill)
@pytest.mark.parametrize("secret", ["907", "4271", "805213", "lamp", "adze", "fjord", "sphinx"])
def test_every_skill_finishes_with_guesses_that_the_rules_accept(skill, secret):
    assert len(play(skill, secret, Random(1))) < 100


@pytest.mark.parametrize("skill", Skill)
@pytest.mark.parametrize("mode", Mode)
def test_clues_that_fit_nothing_still_get_a_legal_guess(skill, mode):
    variant, clues, random = Variant(mode), [], Random(2)
    for _ in range(20):
        guess = duel_guess(skill, variant, clues, random)
        check_guess(variant, guess, tried=dict(clues))
        clues.append(Clue(guess, Feedback(random.randrange(5), 0)))
    assert len(dict(clues)) == 20


@pytest.mark.parametrize("secret", ["4271", "adze"])
def test_master_plays_as_the_solver_does(secret):
    assert play(Skill.MASTER, secret, Random()) == [step.clue for step in solve(secret)]


def test_hard_never_contradicts_a_clue_and_beginner_does():
    def contradictions(clues):
        return sum(
            score(later.guess, guess) != feedback
            for turn, later in enumerate(clues)
            for guess, feedback in clues[:turn]
        )

    assert contradictions(play(Skill.HARD, "4271", Random(3))) == 0
    assert contradictions(play(Skill.BEGINNER, "4271", Random(3))) > 0


def test_each_skill_needs_fewer_guesses_than_the_last_and_is_rated_higher():
    random = Random(4)
    secrets = [pick_secret(Variant(Mode.WORDS), random) for _ in range(60)]
    guesses = {
        skill: mean(len(play(skill, secret, random)) for secret in secrets) for skill in Skill
    }
    for weaker, stronger in pairwise(Skill):
        assert guesses[weaker] > guesses[stronger]
        assert ELO[weaker] < ELO[stronger]
    assert ELO[Skill.MEDIUM] == 1500
