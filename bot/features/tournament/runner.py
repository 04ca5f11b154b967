"""Runs a tournament in the background: calls its entrants, opens its games, updates its card."""

from contextlib import suppress

from bot.core.i18n import use_language
from bot.features.tournament import views
from bot.features.tournament.runner_service import RunnerService
from bot.features.tournament.state import Tournament, TournamentGame
from bot.games.state import Ending
from bot.games.store import GameNotFound
from bot.games.threads import ThreadProblem
from bot.ui.background import logging_errors
from bot.ui.context import Context
from bot.ui.sending.http import ignoring_permanent_errors
from bot.ui.sending.replies import ChannelReply
from bot.ui.sending.threads import ThreadNotOpened


class TournamentRunner:
    def __init__(self, context: Context, service: RunnerService) -> None:
        self._context, self._service = context, service
        self._presenter = context.presenter

    async def take_step(self, tournament_id: int) -> None:
        """Do the next thing that is pending. The scheduler calls again while there is more."""
        service = self._service
        with suppress(GameNotFound):
            tournament = await service.start_if_scheduled(tournament_id)
            for game_id in await service.outdated_games(tournament_id):
                with logging_errors():  # so that a round's results come before the next is called
                    await self._presenter.refresh(game_id)
            with use_language(tournament.row.language):
                if service.is_announcement_due(tournament):
                    await self._announce(tournament)
                elif game := tournament.next_to_open:
                    await self._open_game(tournament, game)
            await service.plan_next_step(tournament_id)
            self._presenter.refresh_soon(tournament_id)

    async def _announce(self, tournament: Tournament) -> None:
        row, when = tournament.row, tournament.settings.announce_at
        assert when is not None
        channel = ChannelReply(self._context.client, row.guild_id, row.channel_id)
        if text := views.announcement(tournament):
            with ignoring_permanent_errors():
                await channel.send(text._replace(nonce=hash((row.id, when.timestamp()))))
        is_just_started = tournament.has_started and not tournament.settings.rounds
        if not is_just_started and (text or row.ending is Ending.TIMED_OUT):
            with logging_errors():  # the round does not wait for its card
                await self._presenter.post(channel, tournament)
        await self._service.note_announced(tournament)

    async def _open_game(self, tournament: Tournament, game: TournamentGame) -> None:
        row, context = tournament.row, self._context
        channel_id = game.channel_id or await self._open_thread(tournament, game)
        channel = ChannelReply(context.client, row.guild_id, channel_id)
        if tournament.uses_threads:
            with ignoring_permanent_errors():  # a mention is what adds someone to a thread
                welcome = views.welcome(tournament, game, context.views)
                await channel.send(welcome._replace(nonce=channel_id))
                for user_id in welcome.notifies:  # so that the game does not call them again
                    context.notifier.note_activity(channel_id, user_id)
        if state := await self._service.create_next_game(tournament, channel_id):
            with logging_errors():  # as with any game, a card that fails is sent again later
                await self._presenter.post(channel, state)
            if channel.message_id and not tournament.uses_threads:
                await self._service.note_card(row.id, state.row.id, channel.message_id)

    async def _open_thread(self, tournament: Tournament, game: TournamentGame) -> int:
        row, name = tournament.row, views.thread_name(tournament, game)
        try:
            thread_id = await self._context.threads.open(row.guild_id or 0, row.channel_id, name)
        except ThreadNotOpened as failure:
            if failure.problem is not ThreadProblem.NO_RESPONSE:
                await self._service.note_thread_problem(row.id, failure.problem, failure.retry_at)
                self._presenter.refresh_soon(row.id)
            raise failure.error from None  # the scheduler retries, after any wait that it names
        await self._service.note_thread(row.id, game.seats, thread_id)
        return thread_id
