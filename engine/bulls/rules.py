"""Which games can be played, which secrets the bot picks, and which guesses count."""

from collections.abc import Collection, Iterable
from itertools import product
from random import Random
from string import digits

from engine.bulls.codes import LONGEST, SHORTEST, Mode, Variant, has_repeats
from engine.bulls.words import all_words, common_words
from engine.errors import Refusal

_SHORTEST_PLAYABLE = {Mode.DIGITS: SHORTEST, Mode.WORDS: 4}


def check_playable(variant: Variant) -> None:
    shortest = _SHORTEST_PLAYABLE[variant.mode]
    if shortest <= variant.length <= LONGEST:
        return
    lengths = {"shortest": shortest, "longest": LONGEST, "length": variant.length}
    if variant.mode is Mode.DIGITS:
        raise Refusal(
            "A game of digits takes {shortest} to {longest} digits, not {length}.", **lengths
        )
    raise Refusal("A game of words takes {shortest} to {longest} letters, not {length}.", **lengths)


def possible_secrets(variant: Variant) -> list[str]:
    if variant.mode is Mode.WORDS:
        codes: Iterable[str] = common_words(variant.length)
    else:
        codes = map("".join, product(digits, repeat=variant.length))
    return [code for code in codes if variant.repeats or not has_repeats(code)]


def pick_secret(variant: Variant, random: Random) -> str:
    """One of the possible secrets. Those of digits are too many to list each time."""
    if variant.mode is Mode.WORDS:
        return random.choice(possible_secrets(variant))
    if variant.repeats:
        return "".join(random.choices(digits, k=variant.length))
    return "".join(random.sample(digits, variant.length))


def check_shape(variant: Variant, guess: str) -> None:
    """Refuse a guess that cannot even be scored."""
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
    if variant.mode is Mode.WORDS and guess not in all_words():
        raise Refusal("That word is not in my dictionary.")
    if guess in tried:
        raise Refusal("`{guess}` was already tried.", guess=guess.upper())
