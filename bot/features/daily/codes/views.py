"""A daily number, word or code of colours: the private attempt, and a result to share."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from discord import ButtonStyle

from bot.core.i18n import _
from bot.core.workers import Pool
from bot.features.bulls.guessing.actions import GuessInChannel
from bot.features.bulls.views import clues
from bot.features.bulls.views.keypad import guess_controls
from bot.features.daily.attempts import views as daily_views
from bot.features.daily.attempts.actions import TryDaily
from bot.features.daily.attempts.state import Daily, DailyAttempt
from bot.features.daily.codes.actions import (
    GuessInDaily,
    InDaily,
    OpenDailyForm,
    ReviewDaily,
    SubmitDailyGuess,
)
from bot.features.daily.codes.kind import CodeKind
from bot.features.daily.codes.state import CodeState
from bot.ui import cards
from bot.ui.cards import Card, Form, Item, PlainText, heading, small
from bot.ui.display import Display
from engine.bulls.reading import read_guess
from engine.bulls.solver import solve

_MOST_ROWS = 50
_MOST_SHARED_ROWS = 12

CodeAttempt: TypeAlias = DailyAttempt[CodeState]


@dataclass(frozen=True)
class CodeView:
    solving: Pool

    async def card(self, _display: Display, attempt: CodeAttempt, *, may_share: bool) -> Card:
        state, daily = attempt.state, attempt.daily
        secret = clues.code(state.variant, state.secret)
        review = ReviewDaily(daily.day, daily.kind.mode, 0, is_open=False).button(_("Review"))
        if state.solved_in:
            status = [
                "🎉 " + _("You found {secret}.", secret=secret),
                *await self._figures(attempt),
            ]
            buttons = [InDaily(daily.day, daily.kind.mode, "copy").button(_("Copy")), review]
            if may_share:
                buttons.insert(0, daily_views.share_button(daily))
            return _card(attempt, cards.GREEN, status, cards.rows(buttons))
        if state.is_over:
            status = [_("You gave up. The secret was {secret}.", secret=secret)]
            return _card(attempt, cards.GREY, status, cards.rows([review]))
        return open_attempt(attempt)

    async def result(self, attempt: CodeAttempt) -> list[Item]:
        return [cards.text(*await self._figures(attempt)), cards.text(*_grid(attempt.state))]

    async def _figures(self, attempt: CodeAttempt) -> list[str]:
        state = attempt.state
        par = len(await self.solving.run(solve, state.secret, variant=state.variant))
        return daily_views.achievements(attempt, _("par {par}", par=par))


def open_attempt(attempt: CodeAttempt, pegs: str = "") -> Card:
    variant, day, mode = attempt.state.variant, attempt.daily.day, attempt.daily.kind.mode
    description = clues.describe(variant)
    secret = _("The secret: {description}. Only you can see your guesses.", description=description)
    controls = guess_controls(variant, pegs, partial(OpenDailyForm, day, mode))
    if attempt.state.tried:
        controls += cards.rows([InDaily(day, mode, "ask").button(_("Give up"))])
    return _card(attempt, cards.BLUE, [secret, *clues.meaning(variant.mode)], controls)


def confirm_give_up(asked: InDaily) -> Card:
    question = _("Give up and see the answer? It won't count for your streak.")
    return cards.confirmation(
        question, replace(asked, step="give-up"), replace(asked, step="cancel")
    )


def to_copy(attempt: CodeAttempt) -> PlainText:
    """The result as a message of its own, since a phone copies a whole one."""
    top = f"Bullhop · {attempt.daily.title} · {clues.guesses(len(attempt.state.tried))}"
    return PlainText("\n".join([top, *_grid(attempt.state)]))


def which_game(daily: Daily[CodeState], text: str) -> Card:
    assert isinstance(daily.kind, CodeKind)
    guess = read_guess(daily.kind.variant, text)
    question = _(
        "Is {guess} for your daily, or for this channel's game?", guess=daily.kind.answer(guess)
    )
    caveat = _(
        "In a channel, everyone sees it. Pick that, and I won't ask until you go back to the daily."
    )
    for_daily = GuessInDaily(daily.day, daily.kind.mode, guess)
    return cards.notice(
        f"{question}\n{small(caveat)}",
        for_daily.button(_("For the daily"), ButtonStyle.primary),
        GuessInChannel(guess).button(_("For this channel")),
    )


def daily_form(attempt: CodeAttempt) -> Form:
    action = SubmitDailyGuess(attempt.daily.day, attempt.daily.kind.mode)
    return clues.code_form(action, _("Your guess"), attempt.state.variant, attempt.state.clues)


def _card(attempt: CodeAttempt, colour: int, status: list[str], controls: list[Item]) -> Card:
    state, daily = attempt.state, attempt.daily
    texts = cards.sections(
        [heading(f"📅 {daily.title}"), *status],
        clues.clue_lines(state.variant, state.clues, _MOST_ROWS),
        [] if state.is_over else clues.tracker(state.variant, state.clues),
    )
    if daily.day == attempt.today:
        modes = [mode for mode in daily_views.TODAYS if mode != state.variant.mode]
        others = [daily_views.todays_button(attempt.today, mode) for mode in modes]
    else:
        label = _(daily_views.TODAYS[state.variant.mode])
        others = [TryDaily(attempt.today, daily.kind.mode).button(label)]
    below = cards.text(*daily_views.missed_answers(attempt), small(daily_views.which_day(attempt)))
    return Card([cards.panel(colour, *texts, *controls, below, *cards.rows(others))])


def _grid(state: CodeState) -> list[str]:
    """Each guess's counts alone, which show neither symbols nor places."""
    rows = [f"{feedback} {clues.pegs(feedback)}".strip() for _guess, feedback in state.clues]
    hidden = len(rows) - _MOST_SHARED_ROWS
    return ["… " + _("{count} more", count=hidden), *rows[hidden:]] if hidden > 0 else rows
