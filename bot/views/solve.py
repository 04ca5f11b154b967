"""The solver at work on somebody's secret."""

from collections.abc import Sequence

from discord import ui

from bot.views import cards
from bot.views.bulls import solve_instead
from bot.views.cards import Card
from bot.views.clues import clue_line, guesses
from engine.bulls.codes import Mode
from engine.bulls.reading import BadCode, SeveralWords
from engine.bulls.solver import Step
from engine.errors import Refusal

_HELP_POINTER = "-# `/help` shows everything I can do."
_WIDENING = {
    Mode.WORDS: "-# No word I know fits, so now I try any letters.",
    Mode.DIGITS: "-# No code of different digits fits, so some must repeat.",
}


def transcript(steps: Sequence[Step]) -> Card:
    secret = steps[-1].clue.guess
    lines = []
    unusual = False
    for number, step in enumerate(steps, start=1):
        lines.append(clue_line(number, step.clue, width=len(str(len(steps)))))
        if step is not steps[-1]:
            lines.append(f"-# {cards.count(step.candidates_left, 'candidate')} left")
        if step.unusual and not unusual:
            unusual = True
            lines.append(_WIDENING[Mode.of(secret)])
    heading = cards.text(
        f"### 🔎 Solved in {guesses(len(steps))}",
        f"Your secret is **`{secret.upper()}`**.",
    )
    body = cards.text(*lines)
    return Card([cards.panel(cards.GOLD, heading, ui.Separator(), body, cards.text(_HELP_POINTER))])


def not_a_secret(problem: BadCode) -> Card:
    introduction = (
        "Send me one word or number, 3 to 6 letters or digits long, and I'll work it out "
        "from bulls and cows alone. Try `lamp` or `4271`."
    )
    sentence = introduction if isinstance(problem, SeveralWords) else str(problem)
    return cards.notice(f"{sentence}\n{_HELP_POINTER}")


def not_a_guess(code: str, refusal: Refusal) -> Card:
    return cards.notice(
        f"I took that as a guess in your game. {refusal}\n{_HELP_POINTER}", solve_instead(code)
    )


def not_a_command() -> Card:
    return cards.notice(
        "That reached me as plain text. For a command such as `/help`, type `/` and pick it "
        "from the list that opens."
    )
