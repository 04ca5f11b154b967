"""A person's stats, and a page of a leaderboard."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.core import i18n
from bot.core.i18n import _
from bot.core.markup import inert, person
from bot.features.stats.actions import PageLeaderboard, PickPeriod
from bot.features.stats.service import LeaderboardPage
from bot.games.seasons import Period
from bot.games.stats import Chart, RatingHistory, StatsSection
from bot.ui import cards
from bot.ui.cards import Card, heading, small
from bot.ui.display import Display
from engine.errors import N_
from render.stats.rating import RatingLabels, rating_png

PERIODS = {Period.TODAY: N_("Today"), Period.MONTH: N_("This month"), Period.ALL: N_("All time")}


def profile(display: Display, name: str, sections: Sequence[StatsSection]) -> Card:
    groups = [section.lines for section in sections] or [[_("No finished games yet.")]]
    card = Card([cards.panel(cards.BLUE, *cards.sections([heading(f"📊 {inert(name)}")], *groups))])
    if display.may_attach:
        charts = [section.chart() for section in sections if section.chart]
        charts += [_rating_chart(section.history) for section in sections if section.history]
        for chart in charts:
            card += cards.picture(*chart)
    return card


def _rating_chart(history: RatingHistory) -> Chart:
    times, ratings = zip(*history.ratings, strict=True)
    first_day, last_day = i18n.day(times[0].date()), i18n.day(times[-1].date())
    written = partial(i18n.number, pattern="0")
    title = _("Rating: {game}", game=history.game)
    alt = _(
        "{title}. From {first} on {first_day} to {last} on {last_day}. The highest was {best}.",
        title=title,
        first=written(ratings[0]),
        first_day=first_day,
        last=written(ratings[-1]),
        last_day=last_day,
        best=written(max(ratings)),
    )
    labels = RatingLabels(title, first_day, last_day, written)
    return Chart("rating.png", rating_png(ratings, labels), alt)


def leaderboard(page: LeaderboardPage) -> Card:
    board, language = page.board, i18n.current_language()
    lines = [heading("🏆 " + _("Leaderboard: {game}", game=_(board.title)))]
    for place, name, leader in page.entries:
        who = person(leader.user_id, name)
        medal = f"{cards.medal(place)} " if place else ""
        lines += [f"{medal}{who} · {leader.headline}", small(leader.detail)]
    if page.tie_goes_on:
        lines.append(_("More share this place on the next page."))
    if not page.entries:
        lines.append(_("Nobody is here yet. {command} is the way on.", command=board.command))
    periods = [
        PickPeriod(board.name, period, language).button(
            _(label),
            ButtonStyle.primary if period is page.period else ButtonStyle.secondary,
            disabled=period is page.period,
        )
        for period, label in PERIODS.items()
    ]
    to_page = partial(PageLeaderboard, board.name, period=page.period, language=language)
    turns = cards.page_turns(to_page, page.number, page.has_more)
    words = cards.text(*lines, small(board.rule(page.period)))
    return Card([cards.panel(cards.GOLD, words, *turns, *cards.rows(periods))])
