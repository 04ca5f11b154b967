"""Games stored under earlier lists and trees, whose secrets the bot no longer picks."""

from random import Random

import pytest

from engine.bulls.coach import hint, review
from engine.bulls.codes import Clue, Mode, Variant, has_repeats, score
from engine.bulls.opponent import Skill
from engine.bulls.rules import check_guess, possible_secrets
from engine.bulls.solver import next_guess, solve
from engine.bulls.words import offensive_words
from tests.engine.bulls.duels import play

GAMES = [
    "teas pars bogs calf cats",
    "teas alps darg gamb hang mads",
    "teas mail calk barm bani",
    "teas orbs doss clop hung fogs yous",
    "teas mail rope both nude",
    "tales miser posed henge vexes feces",
    "cartes retest recipe rifest",
    "cartes ringed murine herein heroin",
]
"""As release 0.1.0 solved them, with the secret last."""


@pytest.fixture(params=GAMES, ids=lambda game: game.split()[-1])
def game(request):
    """The variant, the secret, and the clues after each turn but the last."""
    *guesses, secret = request.param.split()
    variant = Variant(Mode.WORDS, len(secret), has_repeats(secret))
    assert secret not in possible_secrets(variant)
    clues = [Clue(guess, score(secret, guess)) for guess in guesses]
    return variant, secret, [clues[:turn] for turn in range(len(clues) + 1)]


def test_the_solver_finishes_from_any_turn(game):
    variant, secret, histories = game
    assert solve(secret)[-1].clue.guess == secret
    for clues in histories:
        while (guess := next_guess(variant, clues)) != secret:
            assert guess not in offensive_words()
            clues.append(Clue(guess, score(secret, guess)))
            assert len(dict(clues)) == len(clues) < 12


def test_hints_are_true_and_lead_to_the_secret(game):
    variant, secret, histories = game
    for clues in histories:
        while secret not in dict(clues):
            nudge = hint(variant, clues, secret=secret)
            check_guess(variant, nudge.guess, tried=dict(clues))
            assert nudge.ruled_out not in set(secret)
            if nudge.candidates == 1:
                assert nudge.guess == secret
            clues.append(Clue(nudge.guess, score(secret, nudge.guess)))


def test_the_review_ends_on_the_secret(game):
    variant, secret, histories = game
    reviewed = review(variant, secret, [*dict(histories[-1]), secret])
    assert reviewed.guesses[-1].after == 1
    assert reviewed.solver[-1].guess == secret


@pytest.mark.parametrize("skill", Skill)
def test_the_duel_opponent_finishes(game, skill):
    _, secret, histories = game
    assert len(play(skill, secret, Random(1), earlier=dict(histories[2]))) < 200
