from dataclasses import replace

import pytest

from engine.bulls.coach import GuessReview, Review
from engine.bulls.codes import Clue, Feedback, Mode, Variant
from engine.bulls.languages import Language
from render.bulls.coach import review_png
from render.theme import BACKDROP, CORAL, INK, PANEL, RIM, SKY, WHITE, YELLOW
from tests.render.labels import COACH
from tests.render.pictures import pixels, runs, where

GUESS = GuessReview(Clue("1234", Feedback(1, 2)), 10_000, 100, None, "1234", skill=0.5, luck=0)
METERS = 76
PEGS, CANDIDATES, SKILL, LUCK = slice(166, 316), slice(316, 566), slice(566, 682), slice(682, 800)


def rows(*guesses, page=range(8), variant=None):
    picture = pixels(review_png(Review(guesses, (GUESS.clue,), variant or Variant()), page, COACH))
    return [picture[top : top + height] for top, height in runs(where(picture[:, 18], PANEL, 4))]


def meter(row, column, colour):
    """The stretches of one colour along a row's lower line."""
    return runs(where(row[METERS - 6, column], colour))


def test_candidates_are_on_one_log_scale_across_pages():
    guesses = [replace(GUESS, before=10**power, after=10 ** (power - 2)) for power in (6, 4)]
    (first,), (second,) = (rows(*guesses, page=range(index, index + 1)) for index in (0, 1))
    ends = [
        sum(meter(row, CANDIDATES, colour)[-1]) for row in (first, second) for colour in (RIM, SKY)
    ]
    million, ten_thousand, same_again, hundred = ends
    assert same_again == pytest.approx(ten_thousand, abs=1)
    assert million - ten_thousand == pytest.approx(ten_thousand - hundred, abs=2)


def test_a_page_that_runs_past_the_end_draws_the_guesses_there_are():
    assert len(rows(*[GUESS] * 11, page=range(8, 16))) == 3


def test_bulls_are_solid_pegs_and_cows_are_hollow():
    [row] = rows(GUESS)
    pegs = row[METERS - 4, PEGS]
    assert len(runs(where(pegs, YELLOW))) == 1
    assert len(runs(where(pegs, WHITE, 40))) == 2 * 2


def test_a_colour_is_a_peg_with_its_number_on_it():
    guess = replace(GUESS, clue=Clue("3373", Feedback(0, 0)))
    [row] = rows(guess, variant=Variant(Mode.COLOURS))
    assert len(runs(where(row[:56, 80:316], YELLOW).any(axis=0))) == 3
    assert where(row[22:42, 96:116], INK, 40).sum() > 50


def test_a_word_that_is_found_is_drawn_with_its_accents():
    found = replace(GUESS, clue=Clue("елка", Feedback(4, 0)))
    [row] = rows(found, variant=Variant(Mode.WORDS, language=Language.RUSSIAN))
    [plain] = rows(found)
    assert where(row[:17], YELLOW, 40).sum() > where(plain[:17], YELLOW, 40).sum()


def test_skill_and_luck_have_a_meter_each():
    lucky, unlucky = rows(replace(GUESS, skill=1, luck=2), replace(GUESS, luck=-20))
    [(_, full)], [(_, half)] = meter(lucky, SKILL, WHITE), meter(unlucky, SKILL, WHITE)
    assert half == pytest.approx(full / 2, abs=2)
    [(good_start, _)], [bad] = meter(lucky, LUCK, YELLOW), meter(unlucky, LUCK, CORAL)
    assert good_start == pytest.approx(sum(bad), abs=4)


def test_only_a_contradiction_gets_a_warning_and_it_names_the_clue():
    sound, *unsound = rows(GUESS, replace(GUESS, contradicts=0), replace(GUESS, contradicts=1))
    first, second = (where(row, CORAL) for row in unsound)
    assert not where(sound, CORAL).any()
    assert first.sum() > 500
    assert (first != second).any()


def test_a_full_page_of_the_widest_values_stays_inside_the_picture():
    widest = GuessReview(Clue("mwmwmw", Feedback(0, 6)), 10**6, 10**6, 998, "abcdef", 1, 19.9)
    picture = pixels(review_png(Review((widest,) * 1008, (GUESS.clue,)), range(1000, 1008), COACH))
    assert where(picture[:, :12], BACKDROP, 4).all()
    assert where(picture[:, -12:], BACKDROP, 4).all()
