"""Hints and reviews for Bulls and Cows."""

from statistics import fmean

from bot.core.i18n import _, number, percent
from bot.core.markup import count
from bot.features.bulls.shared import HINT_GRADES, SharedGame
from bot.features.bulls.views.clues import clue_line, code, guesses
from bot.games.rows import Ending
from bot.ui import cards
from bot.ui.actions import PageReview, TakeHint
from bot.ui.cards import Card
from engine.bulls.coach import GuessReview, Hint, Review
from render.bulls.coach import CoachLabels, review_png

_ENDINGS: dict[Ending | None, str] = {
    Ending.WON: "The other side got there first.",
    Ending.EXPIRED: "The game was abandoned.",
    Ending.TIMED_OUT: "Time ran out.",
    Ending.CALLED_OFF: "The game was called off.",
}
_GUESSES_ON_A_PAGE = 8
_NEAR_PERFECT = 0.995
_NOTABLE_LUCK = 1.0
"""Bits: twice or half as many candidates left as expected."""


def hint(game: SharedGame, advice: Hint, grade: int, user_id: int) -> Card:
    symbol = game.settings.variant.mode.symbol
    nudges = [
        f"{count(advice.candidates, 'secret')} would fit every clue so far.",
        f"There is no {code(advice.ruled_out)} in it."
        if advice.ruled_out
        else f"No {symbol} can be ruled out yet.",
        f"A good guess now is {code(advice.guess)}.",
    ]
    more = [TakeHint(game.row.id).button("A stronger hint")] if grade < HINT_GRADES else []
    footer = (
        f"-# Hint {grade} of {HINT_GRADES}, taken by {game.row.name(user_id)}. "
        "This game now counts as helped."
    )
    return cards.notice(f"💡 {nudges[grade - 1]}\n{footer}", *more)


def review(whole: Review, here: PageReview, ending: Ending | None, *, may_attach: bool) -> Card:
    first = here.page * _GUESSES_ON_A_PAGE
    rows = range(len(whole.guesses))[first : first + _GUESSES_ON_A_PAGE]
    card = cards.notice(f"### 🎓 Review\n{_unsolved(whole, ending)}{_summary(whole)}")
    if may_attach:
        alt = "Each guess, with the candidates before and after it, its skill and its luck."
        card += cards.picture("review.png", review_png(whole, rows, _labels()), alt)

    lines = [line for row in rows for line in _comment(row + 1, whole.guesses[row])]
    ours = " → ".join(f"`{clue.guess.upper()}`" for clue in whole.solver)
    turns = [
        PageReview(here.game, here.seat, here.page + step).button(label)
        for step, label, is_there in (
            (-1, "Previous", here.page > 0),
            (1, "Next", rows.stop < len(whole.guesses)),
        )
        if is_there
    ]
    bot = f"I would have taken {guesses(len(whole.solver))}: {ours}"
    return card + Card([cards.text(*lines), cards.text(bot), *cards.rows(turns)])


def _unsolved(whole: Review, ending: Ending | None) -> str:
    secret = whole.solver[-1].guess
    if whole.guesses[-1].clue.guess == secret:
        return ""
    how = _ENDINGS.get(ending, "The game was given up.")
    return f"{how} The secret was {code(secret)}.\n"


def _summary(whole: Review) -> str:
    skill = fmean(guess.skill for guess in whole.guesses)
    luck = sum(guess.luck for guess in whole.guesses)
    fortune = "even" if abs(luck) < _NOTABLE_LUCK else "good" if luck > 0 else "bad"
    return (
        f"{guesses(len(whole.guesses))} · **{skill:.0%}** skill · **{fortune}** luck\n"
        "-# Skill is how much a guess was likely to reveal, against the best one. "
        "Luck is what it then did reveal."
    )


def _comment(number: int, guess: GuessReview) -> list[str]:
    remarks = [f"{guess.before:,} → {guess.after:,}", f"skill {guess.skill:.0%}"]
    if guess.skill < _NEAR_PERFECT:
        remarks.append(f"best was {guess.best_guess.upper()}")
    if abs(guess.luck) >= _NOTABLE_LUCK:
        remarks.append("lucky" if guess.luck > 0 else "unlucky")
    if guess.contradicts is not None:
        remarks.append(f"contradicts clue {guess.contradicts + 1}")
    return [clue_line(number, guess.clue), f"-# {' · '.join(remarks)}"]


def _labels() -> CoachLabels:
    return CoachLabels(
        title=_("Guess by guess"),
        solver_needs=lambda count: _("The bot needs {count}", count=count),
        guess=_("Guess"),
        candidates=_("Candidates"),
        skill=_("Skill"),
        luck=_("Luck"),
        contradicts=lambda clue: _("Contradicts clue {number}", number=clue),
        number=number,
        percent=percent,
        signed=lambda bits: number(bits, "+0.0;-0.0"),
    )
