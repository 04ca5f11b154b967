"""Hints during a game, and a review after it."""

from collections.abc import Sequence

from bot.core.service import Service
from bot.features.bulls.state import Duel, SharedGame
from bot.games.state import GameState
from engine.bulls import coach
from engine.bulls.codes import Clue, Variant
from engine.errors import Refusal


class Coach(Service):
    async def hint(self, game: SharedGame) -> coach.Hint:
        variant, secret = game.settings.variant, game.settings.secret
        return await self._workers.solving.run(coach.hint, variant, game.clues, secret=secret)

    async def review(self, state: GameState, seat_number: int) -> coach.Review:
        assert isinstance(state, SharedGame | Duel)
        if isinstance(state, Duel):
            seat = state.row.seats[seat_number - 1]
            secret, clues = state.target(seat), state.clues(seat)
        else:
            secret, clues = state.settings.secret, state.clues
        return await self.review_clues(state.settings.variant, secret, clues)

    async def review_clues(
        self, variant: Variant, secret: str, clues: Sequence[Clue]
    ) -> coach.Review:
        if not clues:
            raise Refusal("There are no guesses to review.")
        guesses = [clue.guess for clue in clues]
        return await self._workers.chores.run(coach.review, variant, secret, guesses)
