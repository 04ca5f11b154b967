"""A game of Bulls and Cows, guess by guess."""

from math import log

from PIL import Image

from engine.bulls.coach import GuessReview, Review
from engine.bulls.codes import Clue
from render.bulls import icons
from render.chart import WIDTH, Scale, card, draw_bar
from render.checkers.layout import Box
from render.lettering import LABEL, VALUE, Style, text_width, write
from render.palette import to_png
from render.pen import stamp
from render.theme import CORAL, FAINT, PANEL, PIT, RIM, SKY, WHITE, YELLOW, Colour

_TOP = 140
_ROW_HEIGHT = 104
_WARNING_HEIGHT = 40
_GAP = 10
_UPPER_LINE, _LOWER_LINE = 34, 76

# Each column's left and right.
_NUMBER = (14, 84)
_GUESS = (86, 308)
_CANDIDATES = (322, 584)
_SKILL = (606, 686)
_LUCK = (708, 788)

_CODE = Style(40, WHITE, weight=0.9)
_COUNT = Style(27, WHITE, weight=0.6)
_SYMBOL_PITCH = 36
_PEG_PITCH = 23
_FULL_LUCK_BITS = 3


def review_png(review: Review, rows: range) -> bytes:
    """Draw the guesses whose indices are in `rows`, with bars to the whole game's scale."""
    shown = {index + 1: guess for index, guess in enumerate(review.guesses) if index in rows}
    most_candidates = max((guess.before for guess in review.guesses), default=1)
    height = _TOP + sum(_height(guess) + _GAP for guess in shown.values()) + 4
    picture = card(height, "Guess by guess", f"The bot needs {len(review.solver)}")
    headings = {"Guess": _GUESS, "Candidates": _CANDIDATES, "Skill": _SKILL, "Luck": _LUCK}
    for heading, (left, _) in headings.items():
        write(picture, (left, _TOP - 26), heading, LABEL)

    top = _TOP
    for number, guess in shown.items():
        picture.paste(_row(number, guess, most_candidates), (0, top))
        top += _height(guess) + _GAP
    return to_png(picture)


def _height(guess: GuessReview) -> int:
    return _ROW_HEIGHT + (0 if guess.contradicts is None else _WARNING_HEIGHT)


def _row(number: int, guess: GuessReview, most_candidates: int) -> Image.Image:
    row = card(_height(guess))
    draw_bar(row, Box(_NUMBER[0], 0, WIDTH - _NUMBER[0], row.height), PANEL, radius=16)
    write(row, (sum(_NUMBER) / 2, _UPPER_LINE), str(number), _COUNT.in_colour(FAINT), "centre")
    _draw_clue(row, guess.clue)
    _draw_candidates(row, guess, most_candidates)
    _draw_skill(row, guess.skill)
    _draw_luck(row, guess.luck)
    if guess.contradicts is not None:
        line = _LOWER_LINE + _WARNING_HEIGHT
        stamp(row, icons.warning(), (_GUESS[0] + 18, line))
        text = f"Contradicts clue {guess.contradicts + 1}"
        write(row, (_GUESS[0] + 46, line), text, _COUNT.in_colour(CORAL))
    return row


def _draw_clue(row: Image.Image, clue: Clue) -> None:
    left, (bulls, cows) = _GUESS[0], clue.feedback
    style = _CODE.in_colour(YELLOW) if bulls == len(clue.guess) else _CODE
    for place, symbol in enumerate(clue.guess.upper()):
        write(row, (left + 16 + place * _SYMBOL_PITCH, _UPPER_LINE - 2), symbol, style, "centre")
    write(row, (left, _LOWER_LINE), str(clue.feedback), _COUNT)
    for place, peg in enumerate([icons.bull()] * bulls + [icons.cow()] * cows):
        stamp(row, peg, (left + 94 + place * _PEG_PITCH, _LOWER_LINE))


def _draw_candidates(row: Image.Image, guess: GuessReview, most: int) -> None:
    left, before = _CANDIDATES[0], f"{guess.before:,}"
    arrow = left + text_width(before, _COUNT) + 18
    write(row, (left, _UPPER_LINE), before, _COUNT.in_colour(FAINT))
    stamp(row, icons.arrow(), (arrow, _UPPER_LINE))
    write(row, (arrow + 18, _UPPER_LINE), f"{guess.after:,}", _COUNT)
    _draw_meter(row, _CANDIDATES, 0, 1, PIT)
    for candidates, colour in ((guess.before, RIM), (guess.after, SKY)):
        # Adding one leaves a stub for the last candidate.
        _draw_meter(row, _CANDIDATES, 0, log(candidates + 1) / log(most + 1), colour)


def _draw_skill(row: Image.Image, skill: float) -> None:
    write(row, (_SKILL[0], _UPPER_LINE), f"{skill:.0%}", VALUE)
    _draw_meter(row, _SKILL, 0, 1, PIT)
    _draw_meter(row, _SKILL, 0, skill, WHITE)


def _draw_luck(row: Image.Image, luck: float) -> None:
    bits = round(luck, 1)
    colour = YELLOW if bits > 0 else CORAL if bits < 0 else FAINT
    write(row, (_LUCK[0], _UPPER_LINE), f"{bits:+.1f}" if bits else "0", VALUE.in_colour(colour))
    reach = min(max(bits / _FULL_LUCK_BITS, -1), 1) / 2
    _draw_meter(row, _LUCK, 0, 1, PIT)
    _draw_meter(row, _LUCK, 0.5 + min(reach, 0), 0.5 + max(reach, 0), colour)
    middle = sum(_LUCK) // 2
    draw_bar(row, Box(middle - 1, _LOWER_LINE - 15, middle + 1, _LOWER_LINE + 15), FAINT)


def _draw_meter(
    row: Image.Image, column: tuple[int, int], start: float, end: float, colour: Colour
) -> None:
    """Fill from one share of a column's width to another."""
    scale = Scale(0, 1, *column)
    box = Box(round(scale(start)), _LOWER_LINE - 11, round(scale(end)), _LOWER_LINE + 11)
    draw_bar(row, box, colour, radius=5)
