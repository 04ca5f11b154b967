from itertools import permutations
from random import Random

import pytest

from engine.bulls.codes import Clue, Feedback, Mode, Variant, has_repeats, score
from engine.bulls.solver import Strategy, next_guess, solve
from engine.bulls.solver.probing import points
from engine.bulls.words import offensive_words
from engine.errors import Refusal

FOUR_LETTERS = Variant(Mode.WORDS, 4)
PROBES = ["etao", "insh", "rdlc", "umwf", "gypb", "vkjx", "qzjx"]
SCRIPTED = [Strategy.REPLACEMENT, Strategy.PERMUTATION]


def guesses(secret, strategy):
    return [step.clue.guess for step in solve(secret, strategy)]


def test_replacement_displaces_each_letter_of_each_scoring_probe_then_arranges_those_found():
    assert guesses("tens", Strategy.REPLACEMENT) == [
        *PROBES,
        *("rtao", "erao", "etro", "etar"),
        *("rnsh", "irsh", "inrh", "insr"),
        *("etns", "etsn", "ents", "enst", "estn", "esnt", "tens"),
    ]


def test_permutation_goes_through_the_arrangements_in_order():
    arrangements = ["".join(letters) for letters in permutations("etao")]
    expected = [*PROBES, *arrangements[1 : arrangements.index("toea") + 1]]
    assert guesses("toea", Strategy.PERMUTATION) == expected


def test_permutation_repeats_letters_only_when_the_other_arrangements_run_out():
    arrangements = guesses("toot", Strategy.PERMUTATION)[len(PROBES) :]
    assert [has_repeats(guess) for guess in arrangements] == [False] * 23 + [True] * (
        len(arrangements) - 23
    )


def test_only_permutation_marks_each_new_best_score():
    steps = solve("lamp", Strategy.PERMUTATION)
    record = 0
    for step in steps:
        assert step.new_best == (points(step.clue.feedback) > record)
        record = max(record, points(step.clue.feedback))
    assert record == 20
    assert not any(step.new_best for step in solve("lamp", Strategy.REPLACEMENT) + solve("lamp"))


@pytest.mark.parametrize("strategy", SCRIPTED)
@pytest.mark.parametrize("secret", ["etao", "qzjx", "bell", "jinx", "zzzz", "xjxj", "jump"])
def test_any_four_letters_are_found_without_repeating_a_guess(strategy, secret):
    tried = guesses(secret, strategy)
    assert tried[-1] == secret
    assert len(set(tried)) == len(tried)
    assert offensive_words().isdisjoint(tried)


@pytest.mark.parametrize(("strategy", "stride"), [(SCRIPTED[0], 1), (SCRIPTED[1], 25)])
def test_an_offensive_word_is_said_only_as_the_secret(strategy, stride):
    for secret in sorted(word for word in offensive_words() if len(word) == 4)[::stride]:
        *before, last = guesses(secret, strategy)
        assert last == secret
        assert offensive_words().isdisjoint(before)


@pytest.mark.parametrize("strategy", SCRIPTED)
def test_asking_guess_by_guess_gives_the_same_solve(strategy):
    clues = [step.clue for step in solve("teat", strategy)]
    for turn, clue in enumerate(clues):
        assert next_guess(FOUR_LETTERS, clues[:turn], strategy) == clue.guess


@pytest.mark.parametrize("strategy", SCRIPTED)
def test_somebody_elses_guesses_are_not_made_again(strategy):
    clues = [Clue(guess, score("note", guess)) for guess in ("lamp", "etao", "rdlc")]
    assert next_guess(FOUR_LETTERS, clues, strategy) == "insh"


@pytest.mark.parametrize("strategy", SCRIPTED)
def test_a_mistaken_answer_ends_in_a_refusal(strategy):
    random = Random(0)
    for _ in range(10):
        clues, mistake = [], random.randrange(len(PROBES))
        with pytest.raises(Refusal, match="No secret fits"):  # noqa: PT012
            for turn in range(100):
                guess = next_guess(FOUR_LETTERS, clues, strategy)
                clues.append(
                    Clue(guess, Feedback(0, 3) if turn == mistake else score("lamp", guess))
                )
        assert len(dict(clues)) == len(clues)


@pytest.mark.parametrize("strategy", SCRIPTED)
@pytest.mark.parametrize("secret", ["1234", "cat", "crane"])
def test_digits_and_other_lengths_are_refused(strategy, secret):
    with pytest.raises(Refusal, match="four letters"):
        solve(secret, strategy)
    with pytest.raises(Refusal, match="four letters"):
        next_guess(Variant.of(secret), [], strategy)
