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
    if not shortest <= variant.length <= LONGEST:
        raise Refusal(
            f"A game of {variant.mode} takes {shortest} to {LONGEST} {variant.mode.symbol}s, "
            f"not {variant.length}."
        )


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
    symbols = f"{variant.mode.symbol}s"
    if Mode.of(guess) is not variant.mode:
        raise Refusal(f"This secret is {variant.length} {symbols}, not {Mode.of(guess).symbol}s.")
    if len(guess) != variant.length:
        raise Refusal(
            f"Wrong length: this secret has {variant.length} {symbols}, and that has {len(guess)}."
        )


def check_guess(variant: Variant, guess: str, tried: Collection[str] = ()) -> None:
    """Refuse, with the cause, a guess that would not count."""
    check_shape(variant, guess)
    if variant.mode is Mode.DIGITS and has_repeats(guess) and not variant.repeats:
        repeated = max(guess, key=guess.count)
        raise Refusal(f"That repeats the digit {repeated}. Use {variant.length} different digits.")
    if variant.mode is Mode.WORDS and guess not in all_words():
        raise Refusal("That word is not in my dictionary.")
    if guess in tried:
        raise Refusal(f"`{guess.upper()}` was already tried.")
