"""Asks the engine's coach about a game, on a thread."""

from collections.abc import Sequence

from bot.core.service import Service
from bot.features.bulls.duel.state import Duel
from bot.features.bulls.race.state import Race
from bot.features.bulls.shared.state import SharedGame
from bot.games.state import GameState
from engine.bulls import coach
from engine.bulls.codes import Clue, Variant
from engine.errors import Refusal


class Coach(Service):
    async def hint(self, game: SharedGame) -> coach.Hint:
        variant, secret = game.settings.variant, game.settings.secret
        return await self._workers.solving.run(coach.hint, variant, game.clues, secret=secret)

    async def review(self, state: GameState, seat_number: int) -> coach.Review:
        seats = {seat.number: seat for seat in state.row.seats}
        if isinstance(state, Duel):
            secret, clues = state.target(seats[seat_number]), state.clues(seats[seat_number])
        elif isinstance(state, Race):
            secret, clues = state.settings.secret, state.racer(seats[seat_number]).clues
        else:
            assert isinstance(state, SharedGame)
            secret, clues = state.settings.secret, state.clues
        return await self.review_clues(state.settings.variant, secret, clues)

    async def review_clues(
        self, variant: Variant, secret: str, clues: Sequence[Clue]
    ) -> coach.Review:
        if not clues:
            raise Refusal("There are no guesses to review.")
        guesses = [clue.guess for clue in clues]
        return await self._workers.chores.run(coach.review, variant, secret, guesses)
