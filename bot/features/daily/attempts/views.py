"""What the cards of every kind of daily puzzle have in common."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Protocol

from discord import ButtonStyle

from bot.core.i18n import _, ngettext, ordinal
from bot.core.markup import countdown, inert
from bot.core.zones import ONE_DAY
from bot.features.daily.attempts import streaks
from bot.features.daily.attempts.actions import (
    CopyDaily,
    OpenTodays,
    PractiseDaily,
    ShareDaily,
    TryDaily,
)
from bot.features.daily.attempts.state import DailyAttempt, P, PuzzleKind
from bot.ui import cards
from bot.ui.cards import Button, Card, Item, PlainText, heading, small
from bot.ui.display import Display
from engine.errors import N_

TODAYS = {
    "words": N_("Today's word"),
    "digits": N_("Today's number"),
    "colours": N_("Today's colours"),
    "checkers": N_("Today's checkers"),
}
BLANK = "⬜"
"""Fills out a row of a shared grid."""
_MOST_SHARED_ROWS = 12
_MILESTONES = {
    streaks.WEEK: N_("A week in a row!"),
    streaks.MONTH: N_("A month in a row!"),
    streaks.HUNDRED_DAYS: N_("A hundred days in a row!"),
}


class PuzzleView(Protocol[P]):
    """How one kind of daily puzzle is shown."""

    async def card(self, display: Display, attempt: DailyAttempt[P], *, may_share: bool) -> Card:
        """The attempt, for its owner alone."""

    async def figures(self, attempt: DailyAttempt[P]) -> list[str]:
        """Anything to set beside a solve's count."""

    def grid(self, state: P) -> list[str]:
        """A solve as rows of emoji, all of one width. It must give nothing away."""


def todays_button(day: date, mode: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return OpenTodays(day, mode).button(_(TODAYS[mode]), style)


def onward_buttons(attempt: DailyAttempt[Any], *, may_share: bool) -> list[Button]:
    """What can be done with an attempt that is over."""
    day, mode, is_practice = attempt.daily.address
    if is_practice:
        return [PractiseDaily(day - ONE_DAY, mode).button(_("The day before"))]
    if not attempt.state.solved_in:
        return []
    copy = CopyDaily(day, mode).button(_("Copy"))
    share = ShareDaily(day, mode).button(_("Share"), ButtonStyle.success)
    return [share, copy] if may_share else [copy]


def footer(attempt: DailyAttempt[Any], own_mode: str) -> list[Item]:
    """News of the streak and of missed puzzles, and a button for each of today's other puzzles."""
    daily, today = attempt.daily, attempt.today
    buttons = [todays_button(today, mode) for mode in TODAYS if mode != own_mode]
    if daily.day != today:  # a word stays in the language that it was in
        buttons.insert(0, TryDaily(today, daily.kind.mode).button(_(TODAYS[own_mode])))
    if (begun := attempt.to_finish) and begun != daily:
        finish = TryDaily(begun.day, begun.kind.mode)
        buttons.append(finish.button(_("Finish yesterday's"), ButtonStyle.primary))
    elif attempt.missed:
        latest = max((each for each, _secret in attempt.missed), key=lambda each: each.day)
        buttons.append(PractiseDaily(latest.day, latest.kind.mode).button(_("Practise it")))
    words = cards.text(
        *_streak_news(attempt), *_missed_answers(attempt), small(_which_day(attempt))
    )
    return [words, *cards.rows(buttons)]


def shared_card(
    attempt: DailyAttempt[Any], name: str, figures: Sequence[str], grid: Sequence[str]
) -> Card:
    daily = attempt.daily
    top = [heading(f"📅 {daily.title}"), _("{name} solved it.", name=inert(name))]
    words = cards.text(*top, *achievements(attempt, figures), *_last_rows(grid))
    play = TryDaily(daily.day, daily.kind.mode).button(_("Try it"))
    return Card([cards.panel(cards.GREEN, words, *cards.rows([play]))])


def to_copy(attempt: DailyAttempt[Any], grid: Sequence[str]) -> PlainText:
    """The result as a message of its own, since a phone copies a whole one. It has no markup."""
    result = " · ".join([outcome(attempt.daily.kind, attempt.state.solved_in), *_streak(attempt)])
    return PlainText("\n".join([f"Bullhop · {attempt.daily.title}", result, *_last_rows(grid)]))


def achievements(attempt: DailyAttempt[Any], figures: Sequence[str] = ()) -> list[str]:
    """A solve's count with any other figures, its streak, and its place in the server."""
    count = f"**{outcome(attempt.daily.kind, attempt.state.solved_in)}**"
    lines = [" · ".join([count, *figures, *_streak(attempt)])]
    streak = attempt.streak
    if streak and streak.last_day == attempt.daily.day and streaks.is_milestone(streak.length):
        lines.append(milestone(streak.length))
    if standing := attempt.standing:
        place = ngettext(
            "{place} of {count} solver in this server",
            "{place} of {count} solvers in this server",
            standing.solvers,
            place=ordinal(standing.place),
        )
        lines.append(place)
    return lines


def outcome(kind: PuzzleKind[Any], solved_in: int) -> str:
    """Write a solve's count, which says so if it was lucky."""
    return f"🍀 {_('1 lucky guess')}" if kind.is_lucky(solved_in) else kind.count(solved_in)


def milestone(length: int) -> str:
    if length in _MILESTONES:
        return f"🏅 **{_(_MILESTONES[length])}**"
    years = ngettext("{count} year in a row!", "{count} years in a row!", length // streaks.YEAR)
    return f"🏆 **{years}**"


def free_misses(count: int) -> str:
    return ngettext("{count} free miss saved", "{count} free misses saved", count)


def _streak(attempt: DailyAttempt[Any]) -> list[str]:
    if attempt.streak is None or not attempt.streak.length:
        return []
    return ["🔥 " + ngettext("{count}-day streak", "{count}-day streak", attempt.streak.length)]


def _streak_news(attempt: DailyAttempt[Any]) -> list[str]:
    # Yesterday's puzzle may yet keep the streak, so until that is over there is no news.
    if (streak := attempt.streak) is None or attempt.to_finish:
        return []
    lines = []
    if streak.ended > 1:
        ended = ngettext(
            "Your {count}-day streak has ended.", "Your {count}-day streak has ended.", streak.ended
        )
        lines.append(ended)
    if streak.misses_used:
        kept = ngettext(
            "{count} free miss kept your streak.",
            "{count} free misses kept your streak.",
            streak.misses_used,
        )
        lines.append(f"🛟 {kept}")
    standing = [] if attempt.state.solved_in else _streak(attempt)
    if streak.free_misses:
        standing.append(f"🛟 {free_misses(streak.free_misses)}")
    lines.append(small(" · ".join(standing)))
    if attempt.daily.kind.is_lucky(attempt.state.solved_in):
        lines.append(small(_("A lucky guess keeps your streak, but takes no place or bonus.")))
    return lines


def _missed_answers(attempt: DailyAttempt[Any]) -> list[str]:
    sentence = N_("You missed one. {puzzle}: {secret}")
    return [
        small(_(sentence, puzzle=daily.title, secret=daily.kind.answer(secret)))
        for daily, secret in attempt.missed
    ]


def _which_day(attempt: DailyAttempt[Any]) -> str:
    if attempt.daily.is_practice:
        return _("This is practice, and counts for nothing.")
    if attempt.daily.day >= attempt.today:
        return _("The next one comes {in_a_while}", in_a_while=countdown(attempt.next_at))
    return _("This is yesterday's, which you began in time.")


def _last_rows(grid: Sequence[str]) -> Sequence[str]:
    hidden = len(grid) - _MOST_SHARED_ROWS
    return ["… " + _("{count} more", count=hidden), *grid[hidden:]] if hidden > 0 else grid
