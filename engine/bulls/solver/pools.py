"""Sets of codes as arrays, which is how the kernels take them."""

from collections.abc import Iterable
from functools import cache
from itertools import permutations

import numpy as np

from engine.bulls.codes import Mode, Variant
from engine.bulls.solver.kernels import Codes, Integers
from engine.bulls.words import common_words, dictionary


@cache
def legal_codes(variant: Variant) -> Codes:
    """Every guess that the rules accept. Common words come first, so that they win ties."""
    length = variant.length
    if variant.mode is Mode.WORDS:
        return encode(variant, dict.fromkeys(common_words(length) + dictionary(length)))
    if variant.repeats:
        return np.indices((10,) * length, np.uint8).reshape(length, -1).T.copy()
    return np.fromiter(permutations(range(10), length), np.dtype((np.uint8, length)))


@cache
def legal_secrets(variant: Variant) -> Codes:
    """Every secret that a stored game may have: any guess, within the rule on repeats."""
    return _within_rule_on_repeats(variant, legal_codes(variant))


@cache
def picked_secrets(variant: Variant) -> Codes:
    """Every secret that the bot may pick."""
    if variant.mode is Mode.DIGITS:
        return legal_codes(variant)
    return _within_rule_on_repeats(variant, encode(variant, common_words(variant.length)))


def _within_rule_on_repeats(variant: Variant, codes: Codes) -> Codes:
    if variant.repeats or variant.mode is Mode.DIGITS:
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
    characters = np.frombuffer("".join(codes).encode("ascii"), np.uint8)
    return (characters - np.uint8(ord(variant.mode.alphabet[0]))).reshape(-1, variant.length)


def decode(variant: Variant, code: Codes) -> str:
    return (code + np.uint8(ord(variant.mode.alphabet[0]))).tobytes().decode("ascii")


def decode_all(variant: Variant, codes: Codes) -> list[str]:
    joined, length = decode(variant, codes), variant.length
    return [joined[start : start + length] for start in range(0, len(joined), length)]
