"""A person's stats, and a page of a leaderboard."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.core.i18n import _
from bot.core.markup import inert, person
from bot.features.stats.actions import PageLeaderboard, PickPeriod
from bot.features.stats.service import LeaderboardPage
from bot.games.seasons import Period
from bot.games.stats import StatsSection
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from bot.ui.display import Display
from engine.errors import N_

PERIODS = {Period.TODAY: N_("Today"), Period.MONTH: N_("This month"), Period.ALL: N_("All time")}


def profile(display: Display, name: str, sections: Sequence[StatsSection]) -> Card:
    groups = [section.lines for section in sections] or [[_("No finished games yet.")]]
    card = Card([cards.panel(cards.BLUE, *cards.sections([heading(f"📊 {inert(name)}")], *groups))])
    for section in sections:
        if section.chart and display.may_attach:
            card += cards.picture(*section.chart())
    return card


def leaderboard(page: LeaderboardPage) -> Card:
    board = page.board
    lines = [heading("🏆 " + _("Leaderboard: {game}", game=_(board.title)))]
    for place, name, leader in page.entries:
        who = person(leader.user_id, name)
        lines += [f"{cards.medal(place)} {who} · {leader.headline}", small(leader.detail)]
    if not page.entries:
        lines.append(_("Nobody is here yet. {command} is the way on.", command=board.command))
    periods = [
        PickPeriod(board.name, period).button(
            _(label),
            ButtonStyle.primary if period is page.period else ButtonStyle.secondary,
            disabled=period is page.period,
        )
        for period, label in PERIODS.items()
    ]
    to_page = partial(PageLeaderboard, board.name, period=page.period)
    turns = cards.page_turns(to_page, page.number, page.has_more)
    words = cards.text(*lines, small(board.rule(page.period)))
    return Card([cards.panel(cards.GOLD, words, *turns, *cards.rows(periods))])
