"""Playing a solver against many secrets at once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from engine.bulls.codes import Clue, Mode, Variant, score
from engine.bulls.languages import Language
from engine.bulls.solver.pools import decode, legal_codes
from engine.bulls.words import dictionary, zipf

Player: TypeAlias = Callable[[Sequence[Clue], Sequence[str]], str]
"""Chooses a guess, given the clues and the secrets that fit them."""

TREES = [
    *(Variant(Mode.DIGITS, length) for length in (3, 4, 5)),
    *(Variant(Mode.COLOURS, length) for length in (4, 5)),
    *(Variant(Mode.WORDS, length) for length in (3, 4, 5, 6)),
]
WORD_GAMES = [
    Variant(Mode.WORDS, length, language=language) for language in Language for length in (4, 5, 6)
]


def every_secret(variant: Variant) -> list[str]:
    return [decode(variant, code) for code in legal_codes(variant)]


def most_frequent(length: int) -> list[str]:
    return sorted(dictionary(length), key=zipf, reverse=True)[:500]


def games(
    player: Player, secrets: Sequence[str], clues: Sequence[Clue] = ()
) -> Iterator[tuple[str, list[str]]]:
    """Give each secret's wrong guesses, playing just once the turns that games share."""
    guess = player(clues, secrets)
    parts = defaultdict(list)
    for secret in secrets:
        if secret == guess:
            yield secret, [clue.guess for clue in clues]
        else:
            parts[score(secret, guess)].append(secret)
    for feedback, part in parts.items():
        yield from games(player, part, [*clues, Clue(guess, feedback)])
