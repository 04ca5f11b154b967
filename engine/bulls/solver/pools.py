"""Sets of codes as arrays, which is how the kernels take them."""

from collections.abc import Iterable
from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from engine.bulls.codes import Mode, Variant
from engine.bulls.lexicon import Lexicon
from engine.bulls.solver.kernels import Codes, Integers, Weights
from engine.bulls.words import common_words, further_guesses, is_offensive, lexicon


@cache
def legal_codes(variant: Variant) -> Codes:
    """Return every code, or the dictionary's words, the likeliest first so that they win ties."""
    length, symbols = variant.length, len(variant.alphabet)
    if variant.mode is Mode.WORDS:
        return encode(variant, lexicon(variant.language, length).likeliest_first(length))
    if variant.repeats:
        return np.indices((symbols,) * length, np.uint8).reshape(length, -1).T.copy()
    return np.fromiter(permutations(range(symbols), length), np.dtype((np.uint8, length)))


@cache
def further_codes(variant: Variant) -> Codes:
    """Return the names and rare words of up to six letters that the dictionary lacks."""
    is_short_word = variant.mode is Mode.WORDS and not variant.is_long
    words = further_guesses(variant.language).of_length(variant.length) if is_short_word else []
    return encode(variant, words)


@cache
def legal_secrets(variant: Variant) -> Codes:
    """Return the legal codes that obey the rule on repeats. A stored game may have any."""
    return _within_rule_on_repeats(variant, legal_codes(variant))


@cache
def picked_secrets(variant: Variant) -> Codes:
    """Return every secret that the bot may pick."""
    if variant.mode is not Mode.WORDS:
        return legal_codes(variant)
    words = common_words(variant.length, variant.language)
    return _within_rule_on_repeats(variant, encode(variant, words))


@cache
def duel_secrets(variant: Variant) -> Codes:
    """Return every secret that a person may set in a duel."""
    codes = legal_secrets(variant)
    if variant.mode is not Mode.WORDS:
        return codes
    known, rows = _look_up(variant, codes)
    return codes.compress(known.is_everyday[rows], axis=0)


@cache
def probe_codes(variant: Variant) -> Codes:
    """Return the guesses that the bot may make even after ruling them out."""
    codes = legal_codes(variant)
    return codes[are_probes(variant, codes)] if variant.mode is Mode.WORDS else codes


def are_probes(variant: Variant, codes: Codes) -> NDArray[np.bool]:
    if variant.mode is not Mode.WORDS:
        return np.ones(len(codes), np.bool)
    known, rows = _look_up(variant, codes)
    return known.is_probe[rows]


def may_say(variant: Variant, code: str) -> bool:
    return variant.mode is not Mode.WORDS or not is_offensive(code, variant.language)


def inoffensive(variant: Variant, codes: Codes) -> Codes:
    if variant.mode is not Mode.WORDS:
        return codes
    return codes.compress([may_say(variant, code) for code in decode_all(variant, codes)], 0)


def sayable(variant: Variant, candidates: Codes) -> Codes:
    """Keep the candidates that the bot may guess: rare words only if no familiar one is left."""
    if variant.mode is not Mode.WORDS or len(candidates) == 1:
        return candidates
    known, rows = _look_up(variant, candidates)
    for is_safe in (known.is_screened, known.is_familiar):
        safe = candidates.compress(is_safe[rows], axis=0)
        if len(safe):
            return safe
    return inoffensive(variant, candidates)


def even_weights(codes: Codes) -> Weights:
    return np.ones(len(codes), np.uint8)


def likelihoods(variant: Variant, codes: Codes) -> Weights:
    """Weigh each code by how likely a person is to pick it."""
    if variant.mode is not Mode.WORDS:
        return even_weights(codes)
    known, rows = _look_up(variant, codes)
    return known.weights[rows]


def _look_up(variant: Variant, codes: Codes) -> tuple[Lexicon, NDArray[np.intp]]:
    """Return the variant's dictionary, and each code's row in it."""
    known = lexicon(variant.language, variant.length)
    letters = np.frombuffer(variant.alphabet.encode(known.encoding), np.uint8)
    return known, known.rows(np.frombuffer(letters[codes].tobytes(), f"S{variant.length}"))


def _within_rule_on_repeats(variant: Variant, codes: Codes) -> Codes:
    if variant.repeats or variant.mode is not Mode.WORDS:
        return codes
    all_different = np.diff(np.sort(codes)).all(axis=1)
    return codes.compress(all_different, axis=0)


def sample_ranks(most: int, count: int) -> Integers:
    """Choose fairly, in order, and the same way every time, so that a solve can be repeated."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def at_most(most: int, codes: Codes) -> Codes:
    return codes if len(codes) <= most else codes[sample_ranks(most, len(codes))]


def encode(variant: Variant, codes: Iterable[str]) -> Codes:
    places = {ord(symbol): place for place, symbol in enumerate(variant.alphabet)}
    symbols = bytearray("".join(codes).translate(places), "latin-1")
    return np.frombuffer(symbols, np.uint8).reshape(-1, variant.length)


def decode(variant: Variant, code: Codes) -> str:
    return code.tobytes().decode("latin-1").translate(variant.alphabet)


def decode_all(variant: Variant, codes: Codes) -> list[str]:
    joined, length = decode(variant, codes), variant.length
    return [joined[start : start + length] for start in range(0, len(joined), length)]
