"""How many guesses the solver needs: `python -m benchmarks.solver`."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import product
from random import Random
from statistics import fmean
from typing import Annotated

import typer

from engine.bulls.codes import Clue, Mode, Variant, has_repeats
from engine.bulls.lexicon import FAMILIAR_ZIPF
from engine.bulls.solver import Strategy, next_guess, solve
from engine.bulls.solver.kernels import expected_bits
from engine.bulls.solver.pools import decode, encode, even_weights, legal_codes
from engine.bulls.words import common_words, dictionary, zipf
from harness.solver import TREES, WORD_GAMES, Player, every_secret, games, most_frequent
from harness.words import all_words


def replay(player: Player, secrets: Sequence[str]) -> dict[str, int]:
    """Give each secret's number of guesses."""
    return {secret: len(misses) + 1 for secret, misses in games(player, secrets)}


def best(variant: Variant, clues: Sequence[Clue], _secrets: Sequence[str]) -> str:
    return next_guess(variant, clues)


def greedy_entropy(variant: Variant, _clues: Sequence[Clue], secrets: Sequence[str]) -> str:
    """The baseline: the most revealing of all legal guesses, and a candidate among equals."""
    if len(secrets) <= 2:
        return secrets[0]
    guesses, candidates = legal_codes(variant), encode(variant, secrets)
    bits = expected_bits(guesses, candidates, even_weights(candidates), 1e-6)
    return decode(variant, guesses[bits.argmax()])


def summary(guesses: Collection[int]) -> str:
    return f"{sum(guesses):,} / {len(guesses):,} = {fmean(guesses):,.4f}, worst {max(guesses):,}"


def report_tree(variant: Variant) -> None:
    secrets = every_secret(variant)
    guesses = replay(partial(best, variant), secrets)
    baseline = replay(partial(greedy_entropy, variant), secrets)
    print(f"{variant.mode}-{variant.length}: {summary(guesses.values())}")
    print(f"  greedy entropy: {summary(baseline.values())}")
    if variant.mode is Mode.WORDS:
        frequent = most_frequent(variant.length)
        print(f"  500 most frequent: {summary([guesses[word] for word in frequent])}")
        print(f"    greedy entropy: {summary([baseline[word] for word in frequent])}")
        misses = [guess for _, wrong in games(partial(best, variant), frequent) for guess in wrong]
        print(f"    rare guesses: {fmean(zipf(guess) < FAMILIAR_ZIPF for guess in misses):.2%}")


def report_language(variant: Variant) -> None:
    guesses = replay(partial(best, variant), common_words(variant.length, variant.language))
    print(f"{variant.language}-{variant.length}, the bot's secrets: {summary(guesses.values())}")


def report_sample(title: str, secrets: Iterable[str], strategy: Strategy = Strategy.BEST) -> None:
    print(f"{title}: {summary([len(solve(secret, strategy)) for secret in secrets])}")


def unusual_secrets(variant: Variant, count: int) -> list[str]:
    """Draw strings that are no word, or digits of which some repeat."""
    random = Random(0)
    secrets: list[str] = []
    while len(secrets) < count:
        secret = "".join(random.choices(variant.alphabet, k=variant.length))
        is_usual = secret in all_words() or (secret.isdigit() and not has_repeats(secret))
        if not is_usual:
            secrets.append(secret)
    return secrets


def report_every_string() -> None:
    variant = Variant(Mode.WORDS, 4)
    strings = ["".join(letters) for letters in product(variant.alphabet, repeat=4)]
    guesses = replay(partial(best, variant), strings)
    print(f"every non-word: {summary([guesses[text] for text in guesses.keys() - all_words()])}")


def main(
    every_string: Annotated[
        bool, typer.Option(help="Solve only four-letter non-words, but all of them.")
    ] = False,
) -> None:
    if every_string:
        report_every_string()
        return
    for variant in TREES:
        report_tree(variant)
    for variant in WORD_GAMES:
        report_language(variant)
    report_sample("digits-6", Random(0).sample(every_secret(Variant(Mode.DIGITS, 6)), 200))
    for mode, length, count in (
        (Mode.DIGITS, 4, 500),
        (Mode.DIGITS, 6, 100),
        (Mode.WORDS, 4, 2000),
        (Mode.WORDS, 6, 100),
    ):
        report_sample(f"unusual {mode}-{length}", unusual_secrets(Variant(mode, length), count))
    report_sample("replacement", dictionary(4), Strategy.REPLACEMENT)
    report_sample("permutation", Random(0).sample(dictionary(4), 200), Strategy.PERMUTATION)


if __name__ == "__main__":
    typer.run(main)
