from collections import Counter
from itertools import permutations
from math import log2
from random import Random

import pytest

from engine.bulls.coach import hint, review
from engine.bulls.codes import Clue, Mode, Variant, has_repeats, score
from engine.bulls.rules import check_guess, pick_secret
from engine.bulls.solver import solve
from engine.bulls.words import common_words, dictionary
from engine.errors import Refusal

DIGITS, WORDS = Variant(Mode.DIGITS), Variant(Mode.WORDS)
PLAYABLE = [
    Variant(mode, length, repeats)
    for mode, shortest in ((Mode.DIGITS, 3), (Mode.WORDS, 4))
    for length in range(shortest, 7)
    for repeats in (False, True)
]


def clues_for(secret, *guesses):
    return [Clue(guess, score(secret, guess)) for guess in guesses]


def fitting(words, clues):
    return [
        word
        for word in words
        if not has_repeats(word) and all(score(word, guess) == answer for guess, answer in clues)
    ]


@pytest.mark.parametrize("variant", PLAYABLE, ids=str)
def test_following_the_hints_wins_with_legal_guesses_and_full_skill(variant):
    secret, clues = pick_secret(variant, Random(variant.length)), []
    counts = []
    while not clues or clues[-1].guess != secret:
        nudge = hint(variant, clues, secret=secret)
        check_guess(variant, nudge.guess, tried=dict(clues))
        assert nudge.ruled_out is None or nudge.ruled_out not in secret
        counts.append(nudge.candidates)
        clues += clues_for(secret, nudge.guess)
    reviewed = review(variant, secret, list(dict(clues))).guesses
    assert [(guess.before, guess.skill) for guess in reviewed] == [(count, 1) for count in counts]
    assert len(clues) <= 10


def test_a_hint_counts_the_secrets_that_the_bot_could_have_picked():
    clues = clues_for("lamp", "sale")
    assert hint(WORDS, clues, secret="lamp").candidates == len(fitting(common_words(4), clues))
    assert hint(DIGITS, [], secret="4567").candidates == 5040
    assert hint(Variant(repeats=True), [], secret="4567").candidates == 10_000


def test_a_hint_rules_out_a_symbol_that_is_not_obvious_where_it_can():
    assert hint(DIGITS, [], secret="4567").ruled_out is None
    assert hint(DIGITS, clues_for("4567", "0123"), secret="4567").ruled_out in "0123"
    assert hint(DIGITS, clues_for("4567", "0123", "7654"), secret="4567").ruled_out in "89"


def test_there_is_no_hint_for_a_game_that_is_won():
    with pytest.raises(Refusal, match="has been found"):
        hint(DIGITS, clues_for("4567", "4567"), secret="4567")


def test_a_review_counts_candidates():
    guesses = review(DIGITS, "4271", ["0123", "1456", "0132", "1789", "4271"]).guesses
    assert (guesses[0].before, guesses[0].after, guesses[-1].after) == (5040, 1260, 1)
    assert [guess.before for guess in guesses[1:]] == [guess.after for guess in guesses[:-1]]


def test_a_review_names_the_first_clue_contradicted():
    known = ["0123", "4567", "4217", "4721", "7241"]
    assert review(DIGITS, "4271", [*known, "5689"]).guesses[-1].contradicts == 0
    assert review(DIGITS, "4271", [*known, "1089"]).guesses[-1].contradicts == 1
    assert review(DIGITS, "4271", [*known, "4271"]).guesses[-1].contradicts is None


@pytest.mark.parametrize("variant", [DIGITS, WORDS], ids=str)
def test_contradicting_a_clue_is_blamed_only_where_the_best_guess_fits_them_all(variant):
    random, cases = Random(0), set()
    for _ in range(20):
        secret, *guesses = (pick_secret(variant, random) for _ in range(6))
        for turn, judged in enumerate(review(variant, secret, guesses).guesses):
            earlier = clues_for(secret, *guesses[:turn])
            guess_fits, best_fits = (
                clues_for(code, *guesses[:turn]) == earlier
                for code in (guesses[turn], judged.best_guess)
            )
            assert (judged.contradicts is not None) == (best_fits and not guess_fits)
            cases.add((guess_fits, best_fits))
    assert {(False, False), (False, True)} <= cases


def test_luck_is_the_information_gained_less_that_expected():
    sizes = Counter(score("".join(code), "0123") for code in permutations("0123456789", 4))
    expected = sum(size / 5040 * log2(5040 / size) for size in sizes.values())
    for secret in ("0132", "0456", "4056"):
        (opening,) = review(DIGITS, secret, ["0123"]).guesses
        gained = log2(5040 / sizes[score(secret, "0123")])
        assert opening.luck == pytest.approx(gained - expected)
        assert (opening.skill, opening.best_guess) == (1, "0123")


def test_a_guess_that_can_tell_nothing_has_no_skill_and_no_luck():
    wasted = review(DIGITS, "4567", ["0123", "3210"]).guesses[1]
    assert (wasted.skill, wasted.luck, wasted.before, wasted.after) == (0, 0, 360, 360)
    assert wasted.best_guess != "3210"


def test_a_rare_word_is_reviewed_against_the_whole_dictionary():
    result = review(WORDS, "adze", ["lamp"])
    assert result.guesses[0].before == len(fitting(dictionary(4), []))
    assert result.solver == tuple(step.clue for step in solve("adze"))


def test_a_game_of_no_guesses_or_of_hundreds_is_reviewed():
    assert review(WORDS, "lamp", []).guesses == ()
    guesses = [word for word in dictionary(4)[:400] if word != "lamp"]
    last = review(WORDS, "lamp", guesses).guesses[-1]
    assert (last.before, last.best_guess, last.skill) == (1, "lamp", 0)


def test_a_common_word_that_the_bot_would_not_pick_is_counted_among_common_words():
    variant = Variant(Mode.WORDS)
    picked, common, rare = (
        review(variant, secret, ["lion"]).guesses[0].before for secret in ("lamp", "made", "zebu")
    )
    assert picked < common < rare
