from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.bulls.coach import hint, review
from engine.bulls.codes import Clue, Feedback, Mode, Variant, score
from engine.bulls.colours import peg_text
from engine.bulls.detection import detect_secret
from engine.bulls.opponent import Skill
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_guess, check_playable, pick_secret, possible_secrets
from engine.bulls.solver import next_guess, solve
from engine.bulls.solver.candidates import NothingFits
from engine.errors import Refusal
from tests.engine.bulls.duels import play

FOUR, FIVE = Variant(Mode.COLOURS), Variant(Mode.COLOURS, 5)


@pytest.mark.parametrize(
    "typed",
    [
        "1145",
        "1, 1, 4, 5",
        "1️⃣1️⃣4️⃣5️⃣",
        "🔴🔴🟢🔵",
        "❤️ 🟥 💚 🟦",
        ":red_circle::red_circle: :green_circle: :blue_circle:",
        "Red, red, green and BLUE.",
        "||red 1 🟢 blue||",
        "rojo rojo verde y azul",
        "vermelho vermelho verde azul",
        "rouge rouge vert bleu",
        "rot rot GRU\u0308N blau",
        "красный красный зелёный синий",
    ],
)
def test_pegs_are_the_same_however_they_are_typed(typed):
    assert read_guess(FOUR, typed) == "1145"


@given(st.text("12345678", min_size=4, max_size=5))
def test_pegs_copied_from_a_card_are_read_back(code):
    assert read_guess(FIVE, peg_text(code)) == code


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((typed, "🔵5 🟣6\\.") for typed in ("1237", "0123", "lamp", "", "red red red pink")),
        ("🔴🟤🟢🔵🔵", "colours are"),
        ("red blue", "4 pegs, and that has 2"),
        ("1234", "already tried"),
    ],
)
def test_a_refusal_names_the_cause(typed, why):
    with pytest.raises(Refusal, match=why):
        check_guess(FOUR, read_guess(FOUR, typed), tried=["1234"])


def test_there_are_two_sizes_and_colours_may_repeat():
    assert [len(possible_secrets(variant)) for variant in (FOUR, FIVE)] == [6**4, 8**5]
    check_guess(FIVE, "88888")
    for length in (3, 6):
        with pytest.raises(Refusal, match="4 or 5 pegs"):
            check_playable(Variant(Mode.COLOURS, length))


def test_a_secret_is_of_colours_only_if_it_names_several():
    assert detect_secret("⚫⚪🔴🔴🟣") == (FIVE, "87116")
    assert detect_secret("red red green blue") == (FOUR, "1145")
    assert detect_secret("blue") == (Variant(Mode.WORDS), "blue")
    assert detect_secret("1234 ❤️") == (Variant(), "1234")
    with pytest.raises(Refusal, match="colours are"):
        detect_secret("⚫⚪🔴🔴")


def test_feedback_that_no_pegs_fit_is_refused():
    with pytest.raises(NothingFits):
        next_guess(FOUR, [Clue("1122", Feedback(0, 0)), Clue("1212", Feedback(1, 0))])


@pytest.mark.parametrize("variant", [FOUR, FIVE])
@pytest.mark.parametrize("skill", Skill)
def test_every_skill_finishes_with_legal_guesses(variant, skill):
    random = Random(0)
    for seed in range(1, 6):
        clues = play(skill, pick_secret(variant, random), random, seed, variant=variant)
        assert len(clues) <= (8 if skill is Skill.MASTER else 200)


def test_master_varies_its_opening_with_the_seed():
    openings = {play(Skill.MASTER, "1145", Random(0), seed, variant=FOUR)[0] for seed in range(9)}
    assert len(openings) > 4


@pytest.mark.parametrize(("variant", "secret"), [(FOUR, "6616"), (FIVE, "87781")])
def test_hints_lead_to_the_secret_and_the_review_counts_every_code(variant, secret):
    clues = []
    while secret not in dict(clues):
        nudge = hint(variant, clues, secret=secret)
        check_guess(variant, nudge.guess, tried=dict(clues))
        assert nudge.ruled_out is None or nudge.ruled_out in set(variant.alphabet) - set(secret)
        clues.append(Clue(nudge.guess, score(secret, nudge.guess)))
    reviewed = review(variant, secret, list(dict(clues)))
    assert reviewed.guesses[0].before == len(possible_secrets(variant))
    assert list(reviewed.solver) == [step.clue for step in solve(secret, variant=variant)]
