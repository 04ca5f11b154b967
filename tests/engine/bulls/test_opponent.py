from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from engine.bulls.codes import Clue, Feedback, Mode, Variant, score
from engine.bulls.opponent import ELO, Skill, duel_guess
from engine.bulls.rules import check_guess, pick_secret, possible_secrets
from engine.bulls.solver import solve
from engine.bulls.solver.pools import decode_all, duel_secrets
from engine.bulls.words import is_everyday
from harness.words import probe_words
from tests.engine.bulls.duels import play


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


def test_without_a_seed_master_plays_digits_as_the_solver_does():
    assert play(Skill.MASTER, "4271", Random()) == [step.clue for step in solve("4271")]


@pytest.mark.parametrize("secret", ["4271", "7707", "805213", "lamp", "crane", "planet"])
def test_masters_game_depends_on_the_seed_and_on_nothing_else(secret):
    games = [tuple(play(Skill.MASTER, secret, Random(0), seed)) for seed in range(8)]
    assert len(set(games)) >= 5
    assert tuple(play(Skill.MASTER, secret, Random(1), seed=7)) == games[7]


def test_master_is_optimal_at_digits_whatever_the_seed():
    secrets = possible_secrets(Variant(length=3))
    assert sum(len(play(Skill.MASTER, secret, Random(), seed=99)) for secret in secrets) == 3575


@pytest.mark.parametrize("skill", Skill)
@pytest.mark.parametrize("seed", [0, 5])
@pytest.mark.parametrize("game", ["0123 1456 4271", "tale sour adze"])
def test_a_game_begun_with_other_guesses_goes_on(skill, seed, game):
    *earlier, secret = game.split()
    assert len(play(skill, secret, Random(1), seed, earlier)) < 100


@pytest.mark.parametrize("skill", [Skill.BEGINNER, Skill.HARD])
def test_a_word_that_is_no_probe_is_said_only_when_the_clues_point_to_it(skill):
    said = 0
    for seed in range(30):
        clues = play(skill, "lamp", Random(seed))
        for turn, (word, _) in enumerate(clues):
            if word not in probe_words(4):
                said += 1
                assert turn > 0
                assert is_everyday(word)
                assert all(score(word, guess) == feedback for guess, feedback in clues[:turn])
    assert said


@pytest.mark.slow
@pytest.mark.parametrize("skill", [Skill.HARD, Skill.MASTER])
def test_a_word_that_the_bot_would_not_pick_is_found_about_as_soon_as_one_that_it_would(skill):
    variant, random = Variant(Mode.WORDS), Random(0)
    picked = set(possible_secrets(variant))
    others = set(decode_all(variant, duel_secrets(variant))) - picked
    assert {"made", "best", "news"} <= others
    usual, other = (
        mean(len(play(skill, secret, random, seed=1)) for secret in sorted(words)[::3])
        for words in (picked, others)
    )
    assert other - usual < 0.25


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
