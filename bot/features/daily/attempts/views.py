"""What the cards of every kind of daily puzzle have in common."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Protocol

from discord import ButtonStyle

from bot.core.i18n import _, ngettext, ordinal
from bot.core.markup import countdown, inert
from bot.features.daily.attempts.actions import OpenTodays, ShareDaily, TryDaily
from bot.features.daily.attempts.state import Daily, DailyAttempt, P
from bot.ui import cards
from bot.ui.cards import Button, Card, Item, heading, small
from bot.ui.display import Display
from engine.errors import N_

TODAYS = {
    "words": N_("Today's word"),
    "digits": N_("Today's number"),
    "colours": N_("Today's colours"),
    "checkers": N_("Today's checkers"),
}


class PuzzleView(Protocol[P]):
    """How one kind of daily puzzle is shown."""

    async def card(self, display: Display, attempt: DailyAttempt[P], *, may_share: bool) -> Card:
        """The attempt, for its owner alone."""

    async def result(self, attempt: DailyAttempt[P]) -> list[Item]:
        """What a shared card says of a solve. It must give nothing away."""


def todays_button(day: date, mode: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return OpenTodays(day, mode).button(_(TODAYS[mode]), style)


def share_button(daily: Daily[Any]) -> Button:
    return ShareDaily(daily.day, daily.kind.mode).button(_("Share"), ButtonStyle.success)


def shared_card(daily: Daily[Any], name: str, result: Sequence[Item]) -> Card:
    top = cards.text(heading(f"📅 {daily.title}"), _("{name} solved it.", name=inert(name)))
    play = TryDaily(daily.day, daily.kind.mode).button(_("Try it"))
    return Card([cards.panel(cards.GREEN, top, *result, *cards.rows([play]))])


def achievements(attempt: DailyAttempt[Any], *figures: str) -> list[str]:
    """A solve's count with any other figures, its streak, and its place in the server."""
    count = f"**{attempt.daily.kind.count(attempt.state.solved_in)}**"
    streak = "🔥 " + ngettext("{count}-day streak", "{count}-day streak", attempt.streak)
    lines = [" · ".join([count, *figures, streak])]
    if standing := attempt.standing:
        place = ngettext(
            "{place} of {count} solver in this server",
            "{place} of {count} solvers in this server",
            standing.solvers,
            place=ordinal(standing.place),
        )
        lines.append(place)
    return lines


def missed_answers(attempt: DailyAttempt[Any]) -> list[str]:
    sentence = N_("You missed one. {puzzle}: {secret}")
    return [
        small(_(sentence, puzzle=daily.title, secret=daily.kind.answer(secret)))
        for daily, secret in attempt.missed
    ]


def which_day(attempt: DailyAttempt[Any]) -> str:
    if attempt.daily.day == attempt.today:
        return _("The next one comes {in_a_while}", in_a_while=countdown(attempt.next_at))
    return _("This is yesterday's, which you began in time.")
