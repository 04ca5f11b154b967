"""The solver's and the coach's time and memory: `python -m benchmarks.solver_speed`.

Run it twice, as the first run may include compiling. Every figure is the worst of its sample, first
calls included, in processor time so that other work on the machine does not count.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from resource import RUSAGE_SELF, getrusage
from time import process_time
from typing import TypeAlias

from benchmarks.solver import unusual_secrets
from engine.bulls.coach import hint, review
from engine.bulls.codes import Clue, Mode, Variant, score
from engine.bulls.rules import pick_secret
from engine.bulls.solver import Strategy, next_guess, solve, warm_up
from engine.bulls.solver.pools import decode, legal_codes, probe_codes
from engine.bulls.words import offensive_words, spelling
from harness.solver import TREES, WORD_GAMES
from harness.words import all_words

Call: TypeAlias = Callable[[], object]

_LONGEST = [
    Variant(mode, 6, repeats) for mode in (Mode.DIGITS, Mode.WORDS) for repeats in (False, True)
]


def tree_solves() -> Iterator[Call]:
    random = Random(0)
    for variant in TREES:
        secrets = probe_codes(variant)
        for row in random.sample(range(len(secrets)), 100):
            yield partial(solve, decode(variant, secrets[row]), variant=variant)


def live_steps() -> Iterator[Call]:
    for variant in _LONGEST:
        for secret in unusual_secrets(variant, 10):
            clues: list[Clue] = []
            while not clues or clues[-1].guess != secret:
                yield partial(next_guess, variant, tuple(clues))
                guess = next_guess(variant, clues)
                clues.append(Clue(guess, score(secret, guess)))


def steps_among_millions() -> Iterator[Call]:
    """Clues that rule out every word and little else."""
    for secret, guesses in (
        ("bcdfgh", ["aeiouy", "ssssss"]),
        ("qzqzjx", ["qqqqqq"]),
        ("qzxjkk", ["qqqqqq", "zzzzzz", "xxxxxx", "jjjjjj"]),
        ("afkpuz", ["abcdee", "fghijj", "klmnoo", "pqrstt", "uvwxyy", "zzzzzz"]),
    ):
        clues = [Clue(guess, score(secret, guess)) for guess in guesses]
        yield partial(next_guess, Variant.of(secret), clues)


def offensive_solves() -> Iterator[Call]:
    """Whole solves, whose last word left is offensive and must be made sure of."""
    for word in sorted(offensive_words() & all_words()):
        yield partial(solve, word)


def longest_permutations() -> Iterator[Call]:
    """The most letters with the secret near the end, without repeats and with them."""
    for secret in ("xfcs", "xxfc"):
        yield partial(solve, secret, Strategy.PERMUTATION)


def hints() -> Iterator[Call]:
    for variant in _LONGEST:
        yield partial(hint, variant, [], secret=pick_secret(variant, Random(0)))


def long_reviews() -> Iterator[Call]:
    """Guesses in alphabetical order differ little, so the candidates dwindle slowly."""
    for variant in _LONGEST:
        guesses = [decode(variant, code) for code in legal_codes(variant)[:500]]
        yield partial(review, variant, pick_secret(variant, Random(0)), guesses)


def colour_coaching() -> Iterator[Call]:
    variant = Variant(Mode.COLOURS, 5)
    yield partial(hint, variant, [], secret=pick_secret(variant, Random(0)))
    yield partial(review, variant, "86421", ["11111", "11122", "12345", "66778", "86421"])


def every_language() -> Iterator[Call]:
    """Whole solves, hints and spellings, which between them read every list."""
    random = Random(0)
    for variant in WORD_GAMES:
        for _ in range(20):
            yield partial(solve, pick_secret(variant, random), variant=variant)
        yield partial(hint, variant, [], secret=pick_secret(variant, Random(0)))
        yield partial(spelling, variant, variant.alphabet[: variant.length])


def non_words_in_every_language() -> Iterator[Call]:
    random = Random(0)
    for variant in WORD_GAMES:
        for _ in range(5):
            secret = "".join(random.choices(variant.alphabet, k=variant.length))
            yield partial(solve, secret, variant=variant)


def milliseconds(call: Call) -> float:
    started = process_time()
    call()
    return 1000 * (process_time() - started)


def peak_megabytes() -> float:
    return getrusage(RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    print(f"warm up: {milliseconds(warm_up):.0f} ms")
    resident = peak_megabytes()
    for calls in (
        every_language,
        non_words_in_every_language,
        tree_solves,
        live_steps,
        steps_among_millions,
        offensive_solves,
        longest_permutations,
        hints,
        long_reviews,
        colour_coaching,
    ):
        print(
            f"{calls.__name__.replace('_', ' ')}: {max(map(milliseconds, calls())):.0f} ms; "
            f"peak memory has grown by {peak_megabytes() - resident:.0f} MB since warming up"
        )


if __name__ == "__main__":
    main()
