"""`/stats` and `/leaderboard`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import discord
from discord import app_commands

from bot.core import i18n
from bot.core.i18n import _, use_language
from bot.core.markup import escape_name, person
from bot.core.request import Request
from bot.features.stats.service import LeaderboardPage, StatsService
from bot.games.stats import Chart, Leaderboard, Period, RatingHistory, StatsSection
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card, Display, heading, render_on, small
from bot.ui.context import Cog
from bot.ui.receiving.inputs import choices, menu_values
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply
from engine.errors import N_
from render.stats.rating import RatingLabels, rating_png


class ShowLeaderboard(Action, tag="leaderboard"):
    game: str
    """Blank on the menu that picks it."""
    period: Period
    language: str
    page: int = 0


PERIODS = {Period.TODAY: N_("Today"), Period.MONTH: N_("This month"), Period.ALL: N_("All time")}


def _profile_card(display: Display, name: str, sections: Sequence[StatsSection]) -> Card:
    groups = [section.lines for section in sections] or [[_("No finished games yet.")]]
    card = Card(
        [cards.panel(cards.BLUE, *cards.sections([heading(f"📊 {escape_name(name)}")], *groups))]
    )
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


def _leaderboard_card(page: LeaderboardPage, boards: Sequence[Leaderboard]) -> Card:
    board, language = page.board, i18n.current_language()
    lines = [heading("🏆 " + _("Leaderboard: {game}", game=_(board.title)))]
    for place, name, leader in page.entries:
        who = person(leader.user_id, name)
        medal = f"{cards.medal(place)} " if place else ""
        lines += [f"{medal}{who} · {leader.headline}", small(leader.detail)]
    if page.tie_continues:
        lines.append(_("The tie continues on the next page."))
    if not page.entries:
        lines.append(_("No results yet. Play {command} to be listed.", command=board.command))
    shown = ShowLeaderboard(board.name, page.period, language, page.number)
    periods = [  # the current tab keeps its page, or it could have the same id as Previous
        cards.tab(
            shown if period is page.period else replace(shown, period=period, page=0),
            _(label),
            is_current=period is page.period,
        )
        for period, label in PERIODS.items()
    ]
    to_page = partial(ShowLeaderboard, board.name, page.period, language)
    turns = cards.page_buttons(to_page, page.number, page.has_more)
    words = cards.text(*lines, small(board.rule(page.period)))
    titles = {each.name: _(each.title) for each in boards}
    games = cards.choice_menu(replace(shown, game="", page=0), titles, board.name)
    return Card([cards.panel(cards.GOLD, words, *turns, *cards.rows(periods), games)])


@dataclass
class StatsCog(Cog):
    service: StatsService
    boards: Sequence[Leaderboard]

    def __post_init__(self) -> None:
        super().__post_init__()
        titles = {board.name: board.title for board in self.boards}
        app_commands.choices(game=choices(titles))(self.leaderboard)

    @command("Games, wins, streaks and ratings")
    @app_commands.describe(user=N_("Whose stats to show (default: yours)"))
    async def stats(self, reply: InteractionReply, user: discord.User | None = None) -> None:
        whose = user or reply.interaction.user
        sections = await self.service.profile(whose.id, reply.request.server_id)
        await reply.send(
            render_on(self.workers.drawing, _profile_card, whose.display_name, sections)
        )

    @command("This server's best players")
    @app_commands.describe(
        game=N_("Which game (default: the one played most recently)"),
        period=N_("Which period (default: all time)"),
    )
    @app_commands.choices(period=choices(PERIODS))
    async def leaderboard(
        self, reply: InteractionReply, game: str | None = None, period: str = Period.ALL
    ) -> None:
        game = game or await self.service.latest_played(reply.request, self.boards)
        await reply.send(await self._page(reply.request, game, Period(period)))

    @handles(ShowLeaderboard)
    async def on_show(self, reply: InteractionReply, action: ShowLeaderboard) -> None:
        game = action.game or menu_values(reply)[0]
        with use_language(action.language):
            card = await self._page(reply.request, game, action.period, action.page)
        await reply.edit(card)

    async def _page(self, request: Request, game: str, period: Period, number: int = 0) -> Card:
        """Render one leaderboard page, dropping members who have left the server.

        They are looked up, since Discord reports departures only with a privileged intent.
        """
        [board] = (board for board in self.boards if board.name == game)
        guild_id = request.guild_id or 0
        while True:
            page = await self.service.leaderboard(request, board, period, number)
            stored = {entry.leader.user_id: entry.name for entry in page.entries}
            present = await self.context.members.names(guild_id, list(stored))
            if present is None or present == stored:
                return _leaderboard_card(page, self.boards)
            await self.service.update_members(guild_id, present, stored.keys() - present.keys())
