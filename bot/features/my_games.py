"""`/games`: a person's running and finished games."""

from itertools import groupby

from bot.core.i18n import _, ordinal
from bot.core.markup import countdown
from bot.games.state import Ending, GameRow, GameState
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card, Item, heading, small
from bot.ui.context import Cog
from bot.ui.games import match_text
from bot.ui.games.view import GameViews
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply


class PageGames(Action, tag="games"):
    page: int


_PAGE_SIZE = 8


def _group(game: GameState, user_id: int) -> str:
    if game.row.ending:
        return _("Finished")
    return _("Your turn") if game.waits_for(user_id) else _("Running")


def _entry(game: GameState, user_id: int, views: GameViews) -> Item:
    row, view = game.row, views.of(game)
    title, summary = view.name_with_rivals(game, user_id), small(view.summary(game))
    if row.ended_at is None:
        deadline = match_text.deadline(row) if game.shows_deadline else ""
        return cards.text(title, summary, _where(row), deadline)
    result = small(f"{_result(game, user_id)} · {countdown(row.ended_at)}")
    if view.review:
        button = view.review(row.id).button(_("Review"))
        return cards.with_button(cards.text(title, summary, result), button)
    return cards.text(title, summary, result, _where(row))


def _where(row: GameRow) -> str:
    place = f"<#{row.channel_id}>" if row.guild_id else _("In a DM")
    return f"{place} · [{_('Go to the game')}]({row.link})" if row.message else place


def _result(game: GameState, user_id: int) -> str:
    seats = game.row.seats
    rank = next((seat.rank for seat in seats if seat.user_id == user_id), None)
    is_decided = game.row.ending not in (Ending.STOPPED, Ending.CALLED_OFF)
    if rank is None and is_decided and len(seats) > 1 and any(seat.rank for seat in seats):
        return _("Lost")
    if rank is None or len(seats) == 1:
        return _("Completed") if game.row.ending is Ending.WON else _("Unfinished")
    if len(seats) > 2:
        return ordinal(rank)
    if all(seat.rank == rank for seat in seats):
        return _("A draw")
    return _("Won") if rank == 1 else _("Lost")


class MyGamesCog(Cog):
    @command("Your games: running, and finished", name="games", private=True)
    async def list_games(self, reply: InteractionReply) -> None:
        await reply.send(await self._page(reply, 0), private=reply.request.is_public)

    @handles(PageGames)
    async def on_page(self, reply: InteractionReply, action: PageGames) -> None:
        await reply.edit(await self._page(reply, action.page))

    async def _page(self, reply: InteractionReply, number: int) -> Card:
        user_id = reply.request.user_id
        # One game more than a page shows whether there is another page.
        games = await self.games.of_person(user_id, number * _PAGE_SIZE, _PAGE_SIZE + 1)
        items = [cards.text(heading(f"🎮 {_('Your games')}"))]
        for title, group in groupby(games[:_PAGE_SIZE], key=lambda game: _group(game, user_id)):
            items.append(cards.text(f"**{title}**"))
            items += [_entry(game, user_id, self.views) for game in group]
        if not games:
            items.append(cards.text(_("No games yet. Try `/guess 1234` or `/checkers play`.")))
        turns = cards.page_buttons(PageGames, number, has_more=len(games) > _PAGE_SIZE)
        return Card([cards.panel(cards.BLUE, *items, *turns)])
