"""Duels: two players set a secret each, and take turns to guess the other's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from random import SystemRandom
from secrets import randbits
from sqlite3 import Connection
from typing import Any

from pydantic import Field

from bot.core import servers
from bot.core.request import Request
from bot.core.servers import ServerSettings
from bot.core.service import writes
from bot.features.bulls.options import BULLS, BullsOptions, requested_variant
from bot.games import store
from bot.games.matches import BotMove, MatchService
from bot.games.service import SlotOccupied, check_on_turn, seat_of
from bot.games.state import Ending, GameRow, GameState, NewGame, Seat
from engine.bulls.codes import Clue, score
from engine.bulls.opponent import ELO, Skill, duel_guess
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_duel_secret, check_guess, pick_secret
from engine.errors import Refusal

SEATS = (1, 2)


class DuelOptions(BullsOptions, frozen=True):
    game: str = "duel"
    skill: Skill = Skill.MEDIUM


class DuelSettings(DuelOptions, frozen=True):
    secrets: dict[int, str] = Field(repr=False)
    seed: int = Field(default=0, repr=False)
    """Varies the bot's guesses from one game to the next."""

    @property
    def turn(self) -> timedelta:
        """The time for a turn. The default is short, since a duel blocks its channel."""
        return timedelta(minutes=self.clock or 60)


@dataclass(frozen=True)
class Duel(GameState):
    settings: DuelSettings

    @property
    def has_begun(self) -> bool:
        return len(self.settings.secrets) == len(SEATS)

    @property
    def is_under_way(self) -> bool:
        has_each_guessed = len(self.row.moves) >= len(SEATS)
        return has_each_guessed or self.row.was_helped or any(map(self.has_solved, self.row.seats))

    @property
    def unready(self) -> list[Seat]:
        return [seat for seat in self.row.seats if seat.number not in self.settings.secrets]

    @property
    def seat_to_move(self) -> Seat | None:
        seats = self.row.seats
        if self.row.ending:
            return None
        return self.unready[0] if self.unready else seats[len(self.row.moves) % len(seats)]

    def target(self, seat: Seat) -> str:
        """Return the secret that this seat is trying to find."""
        [other] = (number for number in SEATS if number != seat.number)
        return self.settings.secrets[other]

    def clues(self, seat: Seat) -> list[Clue]:
        moves = self.row.moves[seat.number - 1 :: len(SEATS)]
        return [Clue(move.text, score(self.target(seat), move.text)) for move in moves]

    def tried_by(self, user_id: int) -> list[str]:
        return [move.text for move in self.row.moves if move.user_id == user_id]

    def has_solved(self, seat: Seat) -> bool:
        return any(clue.guess == self.target(seat) for clue in self.clues(seat))


class DuelService(MatchService[Duel, DuelOptions]):
    kind = "duel"
    slot = BULLS
    exported_settings = ("variant", "clock")

    def read(self, row: GameRow) -> Duel:
        return Duel(row, DuelSettings.model_validate_json(row.settings))

    def occupied(self, row: GameRow) -> SlotOccupied:
        return SlotOccupied(
            "{players} are in a duel here: {link}. Until it ends, play in a thread or a DM.",
            players=["Bullhop" if seat.level else row.name(seat.user_id) for seat in row.seats],
            link=row.link,
        )

    def export(self, settings: dict[str, Any], seat: int | None) -> dict[str, Any]:
        return super().export(settings, seat) | {"your_secret": settings["secrets"].get(str(seat))}

    def set_up(
        self, _db: Connection, request: Request, options: DuelOptions, people: Sequence[int]
    ) -> NewGame:
        seats = [Seat(number, user_id) for number, user_id in zip(SEATS, people, strict=False)]
        secrets = {}
        if len(seats) < len(SEATS):
            seats.append(Seat(SEATS[-1], level=options.skill))
            secrets[SEATS[-1]] = pick_secret(options.variant, SystemRandom())
        settings = DuelSettings(**dict(options), secrets=secrets, seed=randbits(32))
        return NewGame(settings, self._timer(settings.turn, seats, request.user_installed), seats)

    def default_options(self, settings: ServerSettings) -> DuelOptions:
        return DuelOptions(variant=requested_variant(settings))

    async def awaiting_secret(self, request: Request, game_id: int) -> Duel:
        duel = await self.current(request, game_id)
        _unready_seat(request, duel)
        return duel

    @writes
    def set_secret(self, db: Connection, request: Request, game_id: int, text: str) -> Duel:
        duel = self._running(db, request, game_id)
        seat, variant = _unready_seat(request, duel), duel.settings.variant
        secret = read_guess(variant, text)
        check_duel_secret(variant, secret)
        secrets = duel.settings.secrets | {seat.number: secret}
        if seat == duel.seat_to_move:
            self._advance(db, duel.row, duel.settings.turn)
        return self._change_settings(db, duel.row, duel.settings, secrets=secrets)

    def check_may_guess(self, request: Request, duel: Duel) -> None:
        if not duel.seat_of(request.user_id):
            raise self.occupied(duel.row)
        if not duel.has_begun:
            raise Refusal(
                "Both secrets must be set before anyone guesses: {link}", link=duel.row.link
            )
        check_on_turn(request, duel)

    def guess(self, db: Connection, request: Request, duel: Duel, text: str) -> Duel:
        self.check_may_guess(request, duel)
        servers.remember_user(db, request)
        return self._play(db, duel, read_guess(duel.settings.variant, text), request.user_id)

    def _anchors(self, row: GameRow) -> Mapping[str, int]:
        return {str(skill): rating for skill, rating in ELO.items()}

    async def _choose(self, state: Duel, fallback: bool) -> BotMove:
        seat, variant, random = state.row.seats[-1], state.settings.variant, SystemRandom()
        clues = state.clues(seat)
        if fallback:
            tried, code = {clue.guess for clue in clues}, pick_secret(variant, random)
            while code in tried:
                code = pick_secret(variant, random)
            return BotMove(code, is_below_level=True)
        solving, skill, seed = self._workers.solving, state.settings.skill, state.settings.seed
        return BotMove(await solving.run(duel_guess, skill, variant, clues, random, seed=seed))

    def _play(self, db: Connection, state: Duel, text: str, user_id: int | None) -> Duel:
        assert state.seat_to_move is not None
        tried = [clue.guess for clue in state.clues(state.seat_to_move)]
        check_guess(state.settings.variant, text, tried)
        store.add_move(db, state.row, user_id, text)
        duel = replace(state, row=self._advance(db, state.row, state.settings.turn))
        seats = duel.row.seats
        is_round_over = len(duel.row.moves) % len(seats) == 0
        if not (is_round_over and any(map(duel.has_solved, seats))):
            return duel
        ranks = {seat.number: 1 if duel.has_solved(seat) else 2 for seat in seats}
        return self.read(self.end(db, duel.row, Ending.WON, ranks))


def _unready_seat(request: Request, duel: Duel) -> Seat:
    seat = seat_of(request, duel)
    if seat.number in duel.settings.secrets:
        raise Refusal("You've already set your secret.")
    return seat
