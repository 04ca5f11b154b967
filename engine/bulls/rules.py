"""Which games can be played, which secrets the bot picks, and which guesses count."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import product
from random import Random

from engine.bulls.codes import LONGEST, SHORTEST, Mode, Variant, has_repeats
from engine.bulls.colours import peg_text
from engine.bulls.languages import Language
from engine.bulls.reading import WrongAlphabet, WrongColours
from engine.bulls.words import (
    common_words,
    is_everyday,
    is_guess,
    is_word,
    offensive_words,
    spelling,
)
from engine.errors import N_, Refusal

_SHORTEST_PLAYABLE = {Mode.DIGITS: SHORTEST, Mode.WORDS: 4}
_NOT_A_WORD = {
    Language.ENGLISH: N_("This game's words are English, and that one is not in my dictionary."),
    Language.SPANISH: N_("This game's words are Spanish, and that one is not in my dictionary."),
    Language.PORTUGUESE: N_(
        "This game's words are Portuguese, and that one is not in my dictionary."
    ),
    Language.FRENCH: N_("This game's words are French, and that one is not in my dictionary."),
    Language.GERMAN: N_("This game's words are German, and that one is not in my dictionary."),
    Language.RUSSIAN: N_("This game's words are Russian, and that one is not in my dictionary."),
}
"""Each names the game's language, which may not be that of the reader's Discord."""


def check_playable(variant: Variant) -> None:
    if variant.mode is Mode.COLOURS:
        if variant.length not in (4, 5):
            raise Refusal(
                "A game of colours takes 4 or 5 pegs, not {length}.", length=variant.length
            )
        return
    shortest = _SHORTEST_PLAYABLE[variant.mode]
    if shortest <= variant.length <= LONGEST:
        return
    lengths = {"shortest": shortest, "longest": LONGEST, "length": variant.length}
    if variant.mode is Mode.DIGITS:
        raise Refusal(
            "A game of digits takes {shortest} to {longest} digits, not {length}.", **lengths
        )
    raise Refusal("A game of words takes {shortest} to {longest} letters, not {length}.", **lengths)


def nearest_playable(variant: Variant, secret: str) -> Variant:
    """Return the game for people that is most like a secret that the solver was given."""
    length = min(max(variant.length, _SHORTEST_PLAYABLE.get(variant.mode, 0)), LONGEST)
    return replace(variant, length=length, repeats=has_repeats(secret) and not variant.is_long)


def possible_secrets(variant: Variant) -> list[str]:
    if variant.mode is Mode.WORDS:
        codes: Iterable[str] = common_words(variant.length, variant.language)
    else:
        codes = map("".join, product(variant.alphabet, repeat=variant.length))
    return [code for code in codes if variant.repeats or not has_repeats(code)]


def pick_secret(variant: Variant, random: Random) -> str:
    """Pick one of `possible_secrets`, without listing those of digits and colours."""
    if variant.mode is Mode.WORDS:
        return random.choice(possible_secrets(variant))
    if variant.repeats:
        return "".join(random.choices(variant.alphabet, k=variant.length))
    return "".join(random.sample(variant.alphabet, variant.length))


def check_shape(variant: Variant, guess: str) -> None:
    """Refuse a guess that cannot even be scored."""
    if variant.mode is Mode.COLOURS:
        _check_pegs(variant, guess)
        return
    is_digits = variant.mode is Mode.DIGITS
    if Mode.of(guess) is not variant.mode and is_digits:
        raise Refusal.counted(
            "This secret is {count} digit, not letters.",
            "This secret is {count} digits, not letters.",
            variant.length,
        )
    if Mode.of(guess) is not variant.mode:
        raise Refusal.counted(
            "This secret is {count} letter, not digits.",
            "This secret is {count} letters, not digits.",
            variant.length,
        )
    if len(guess) != variant.length and is_digits:
        raise Refusal.counted(
            "Wrong length: this secret has {count} digit, and that has {length}.",
            "Wrong length: this secret has {count} digits, and that has {length}.",
            variant.length,
            length=len(guess),
        )
    if len(guess) != variant.length:
        raise Refusal.counted(
            "Wrong length: this secret has {count} letter, and that has {length}.",
            "Wrong length: this secret has {count} letters, and that has {length}.",
            variant.length,
            length=len(guess),
        )
    if not set(guess) <= set(variant.alphabet):
        raise WrongAlphabet(variant.language)


def _check_pegs(variant: Variant, guess: str) -> None:
    if not set(guess) <= set(variant.alphabet):
        raise WrongColours(variant)
    if len(guess) != variant.length:
        raise Refusal.counted(
            "Wrong length: this secret has {count} peg, and that has {length}.",
            "Wrong length: this secret has {count} pegs, and that has {length}.",
            variant.length,
            length=len(guess),
        )


def check_guess(variant: Variant, guess: str, tried: Collection[str] = ()) -> None:
    """Refuse, with the cause, a guess that would not count."""
    check_shape(variant, guess)
    if variant.mode is Mode.DIGITS and has_repeats(guess) and not variant.repeats:
        raise Refusal.counted(
            "That repeats the digit {digit}. Use {count} different digit.",
            "That repeats the digit {digit}. Use {count} different digits.",
            variant.length,
            digit=max(guess, key=guess.count),
        )
    if variant.mode is Mode.WORDS and not is_guess(guess, variant.language):
        raise Refusal(_NOT_A_WORD[variant.language])
    if guess in tried:
        raise Refusal("{guess} was already tried.", guess=quoted(variant, guess))


def check_hosted_secret(variant: Variant, secret: str) -> None:
    """Refuse a secret that a channel could not be asked to find, nor given hints for."""
    if secret in offensive_words(variant.language):
        raise Refusal("I won't have a channel guess that word. Pick another.")
    check_guess(variant, secret)
    if variant.mode is Mode.WORDS and not is_word(secret, variant.language):
        raise Refusal("That works as a guess, but it's too unusual for a secret. Pick another.")


def check_duel_secret(variant: Variant, secret: str) -> None:
    """Refuse a secret that the other side, which may be the bot, would not think of."""
    check_guess(variant, secret)
    if has_repeats(secret) and not variant.repeats:
        raise Refusal("In a duel, a secret has no letter twice.")
    if variant.mode is Mode.WORDS and not is_everyday(secret, variant.language):
        raise Refusal("A duel's secret must be a common, inoffensive word. Try another.")


def quoted(variant: Variant, code: str) -> str:
    """Format a code for a sentence: as pegs, or in capitals with its accents."""
    if variant.mode is Mode.COLOURS:
        return peg_text(code)
    return f"`{spelling(variant, code).upper()}`"
