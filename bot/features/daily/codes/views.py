"""A daily number, word or code of colours: the private attempt, and a result to share."""

from collections.abc import Sequence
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
from bot.features.daily.attempts.state import Daily, DailyAttempt
from bot.features.daily.codes.actions import (
    AboutDaily,
    GuessInDaily,
    InDaily,
    OpenDailyForm,
    ReviewDaily,
    SubmitDailyGuess,
)
from bot.features.daily.codes.kind import CodeKind
from bot.features.daily.codes.state import CodeState
from bot.ui import cards
from bot.ui.cards import Card, Form, Item, heading, small
from bot.ui.display import Display
from engine.bulls.reading import read_guess
from engine.bulls.solver import solve

_MOST_ROWS = 50

CodeAttempt: TypeAlias = DailyAttempt[CodeState]


@dataclass(frozen=True)
class CodeView:
    solving: Pool

    async def card(self, _display: Display, attempt: CodeAttempt, *, may_share: bool) -> Card:
        state = attempt.state
        if not state.is_over:
            return open_attempt(attempt)
        secret = clues.code(state.variant, state.secret)
        review = ReviewDaily(*attempt.daily.address, 0, is_open=False).button(_("Review"))
        buttons = cards.rows([*daily_views.onward_buttons(attempt, may_share=may_share), review])
        if not state.solved_in:
            status = [_("You gave up. The secret was {secret}.", secret=secret)]
            return _card(attempt, cards.GREY, status, buttons)
        found = "🎉 " + _("You found {secret}.", secret=secret)
        status = [found, *daily_views.achievements(attempt, await self.figures(attempt))]
        return _card(attempt, cards.GREEN, status, buttons)

    async def figures(self, attempt: CodeAttempt) -> list[str]:
        state = attempt.state
        par = len(await self.solving.run(solve, state.secret, variant=state.variant))
        return [_("par {par}", par=par)]

    def grid(self, state: CodeState) -> list[str]:
        """Each guess's bulls and then its cows, which show neither symbols nor places."""
        return [
            clues.pegs(feedback).ljust(state.variant.length, daily_views.BLANK)
            for _guess, feedback in state.clues
        ]


def open_attempt(attempt: CodeAttempt, pegs: str = "") -> Card:
    variant, address = attempt.state.variant, attempt.daily.address
    description = clues.describe(variant)
    secret = _("The secret: {description}. Only you can see your guesses.", description=description)
    controls = guess_controls(variant, pegs, partial(OpenDailyForm, *address))
    if attempt.state.tried:
        controls += cards.rows([InDaily(*address, "ask").button(_("Give up"))])
    return _card(attempt, cards.BLUE, [secret, *clues.meaning(variant.mode)], controls)


def confirm_give_up(asked: InDaily) -> Card:
    question = _("Give up and see the answer? It won't count for your streak.")
    return cards.confirmation(
        question, replace(asked, step="give-up"), replace(asked, step="cancel")
    )


def which_game(daily: Daily[CodeState], text: str) -> Card:
    assert isinstance(daily.kind, CodeKind)
    guess = read_guess(daily.kind.variant, text)
    question = _(
        "Is {guess} for your daily, or for this channel's game?", guess=daily.kind.answer(guess)
    )
    caveat = _(
        "In a channel, everyone sees it. Pick that, and I won't ask until you go back to the daily."
    )
    for_daily = GuessInDaily(*daily.address, guess)
    return cards.notice(
        f"{question}\n{small(caveat)}",
        for_daily.button(_("For the daily"), ButtonStyle.primary),
        GuessInChannel(guess).button(_("For this channel")),
    )


def which_puzzle(dailies: Sequence[Daily[CodeState]], text: str) -> Card:
    """Ask which of some puzzles a guess is for. It fits the first."""
    assert isinstance(dailies[0].kind, CodeKind)
    guess = read_guess(dailies[0].kind.variant, text)
    buttons = [GuessInDaily(*daily.address, guess).button(daily.title) for daily in dailies]
    return cards.notice(_("Which puzzle is that guess for?"), *buttons)


def daily_form(attempt: CodeAttempt) -> Form:
    action = SubmitDailyGuess(*attempt.daily.address)
    return clues.code_form(action, _("Your guess"), attempt.state.variant, attempt.state.clues)


def _card(attempt: CodeAttempt, colour: int, status: list[str], controls: list[Item]) -> Card:
    state, daily = attempt.state, attempt.daily
    texts = cards.sections(
        [heading(f"📅 {daily.title}"), *status],
        clues.clue_lines(state.variant, state.clues, _MOST_ROWS),
        [] if state.is_over else clues.tracker(state.variant, state.clues),
    )
    footer = daily_views.footer(attempt, state.variant.mode)
    card = Card([cards.panel(colour, *texts, *controls, *footer)])
    return card.about(AboutDaily(*daily.address), is_replaceable=not state.is_over)
