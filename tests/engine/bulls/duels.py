"""The bot's side of a duel, played to the end."""

from engine.bulls.codes import Clue, Mode, Variant, has_repeats, score
from engine.bulls.opponent import duel_guess
from engine.bulls.rules import check_guess


def play(skill, secret, random, seed=0, earlier=(), variant=None):
    variant = variant or Variant(Mode.of(secret), len(secret), has_repeats(secret))
    clues = [Clue(guess, score(secret, guess)) for guess in earlier]
    while not clues or clues[-1].guess != secret:
        guess = duel_guess(skill, variant, clues, random, seed=seed)
        check_guess(variant, guess, tried=dict(clues))
        clues.append(Clue(guess, score(secret, guess)))
    return clues
