"""Duels: each side sets a secret, and they take turns guessing the other's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from random import SystemRandom
from secrets import randbits
from sqlite3 import Connection
from typing import ClassVar

from pydantic import BaseModel, Field

from bot.core import names
from bot.core.request import Request
from bot.core.service import writes
from bot.games import store as games
from bot.games.matches import BotMove, MatchService, check_on_turn, seat_of
from bot.games.options import DuelOptions
from bot.games.rows import Ending, GameRow, Kind, MoveRow, Seat
from bot.games.service import GameState, Occupied
from engine.bulls.codes import Clue, Mode, Variant, has_repeats, score
from engine.bulls.opponent import ELO, Skill, duel_guess
from engine.bulls.rules import check_guess, check_playable, pick_secret, possible_secrets
from engine.errors import Refusal

TURN = timedelta(hours=1)
"""Short, because a duel keeps the rest of its channel from guessing."""
SEATS = (1, 2)


class DuelSettings(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    secrets: dict[int, str] = Field(repr=False)
    seed: int = Field(default=0, repr=False)
    """Varies the bot's guesses from one game to the next."""


@dataclass(frozen=True)
class Duel(GameState):
    settings: DuelSettings

    @property
    def has_begun(self) -> bool:
        return len(self.settings.secrets) == len(SEATS)

    @property
    def is_under_way(self) -> bool:
        return len(self.row.moves) >= len(SEATS) or self.row.helped

    @property
    def awaited(self) -> Seat | None:
        seats = self.row.seats
        if self.row.ending:
            return None
        unready = [seat for seat in seats if seat.number not in self.settings.secrets]
        return unready[0] if unready else seats[len(self.row.moves) % len(seats)]

    def target(self, seat: Seat) -> str:
        """The secret that this seat is trying to find."""
        return self.settings.secrets[sum(SEATS) - seat.number]

    def clues(self, seat: Seat) -> list[Clue]:
        moves = self.row.moves[seat.number - 1 :: len(SEATS)]
        return [Clue(move.text, score(self.target(seat), move.text)) for move in moves]

    def has_solved(self, seat: Seat) -> bool:
        return any(clue.guess == self.target(seat) for clue in self.clues(seat))


class DuelService(MatchService[Duel]):
    kind = Kind.DUEL
    anchors: ClassVar = {str(skill): rating for skill, rating in ELO.items()}

    def read(self, row: GameRow) -> Duel:
        return Duel(row, DuelSettings.model_validate_json(row.settings))

    @writes
    def start(self, db: Connection, request: Request, options: DuelOptions) -> Duel:
        return self.seat(db, request, options, [request.user_id])

    def seat(
        self, db: Connection, request: Request, options: DuelOptions, people: Sequence[int]
    ) -> Duel:
        check_playable(options.variant)
        seats = [Seat(number, user_id) for number, user_id in zip(SEATS, people, strict=False)]
        secrets = {}
        if len(seats) < len(SEATS):
            seats.append(Seat(SEATS[-1], level=options.skill))
            secrets[SEATS[-1]] = pick_secret(options.variant, SystemRandom())
        settings = DuelSettings(variant=options.variant, secrets=secrets, seed=randbits(32))
        timer = self._timer(TURN, seats, request.user_installed)
        return self._create(db, request, settings, timer, seats)

    def options_of(self, state: Duel) -> DuelOptions:
        level = state.row.seats[-1].level
        return DuelOptions(variant=state.settings.variant, skill=Skill(level or Skill.MEDIUM))

    async def awaiting_secret(self, request: Request, game_id: int) -> Duel:
        duel = await self.current(request, game_id)
        _unready_seat(request, duel)
        return duel

    @writes
    def set_secret(self, db: Connection, request: Request, game_id: int, secret: str) -> Duel:
        duel = self._running(db, request, game_id)
        seat, variant = _unready_seat(request, duel), duel.settings.variant
        check_guess(variant, secret)
        if has_repeats(secret):
            raise Refusal("In a duel, a secret has no letter twice.")
        if variant.mode is Mode.WORDS and secret not in possible_secrets(variant):
            raise Refusal(
                "In a duel, a secret is a word that I could have picked: one that everybody knows, "
                "in its plain form. Try another."
            )
        secrets = duel.settings.secrets | {seat.number: secret}
        settings = duel.settings.model_copy(update={"secrets": secrets})
        games.set_settings(db, game_id, settings.model_dump_json())
        if seat == duel.awaited:
            return self.read(self._advance(db, duel.row, TURN))
        return self.read(games.get(db, game_id))

    async def on_turn(self, request: Request, game_id: int) -> Duel:
        duel = await self.current(request, game_id)
        _check_may_guess(request, duel)
        return duel

    def guess(self, db: Connection, request: Request, code: str, game_id: int) -> Duel:
        duel = self._running(db, request, game_id)
        _check_may_guess(request, duel)
        names.remember(db, request.guild_id, request.names)
        return self._play(db, duel, code, request.user_id)

    def take_back(self, db: Connection, state: Duel, move: MoveRow) -> GameRow:
        """With the bot's answer to it. Its clue has been seen, so this counts as help."""
        games.keep_moves(db, state.row.id, move.number - 1)
        games.mark_helped(db, state.row.id, move.user_id or 0)
        return self._advance(db, state.row, TURN)

    async def _choose(self, state: Duel, fallback: bool) -> BotMove:
        seat, variant, random = state.row.seats[-1], state.settings.variant, SystemRandom()
        clues = state.clues(seat)
        if fallback:
            guesses = iter(lambda: pick_secret(variant, random), None)
            tried = {clue.guess for clue in clues}
            return BotMove(next(code for code in guesses if code not in tried), True)
        skill = Skill(seat.level or "")
        solving, seed = self._workers.solving, state.settings.seed
        return BotMove(await solving.run(duel_guess, skill, variant, clues, random, seed=seed))

    def _play(self, db: Connection, state: Duel, text: str, user_id: int | None) -> Duel:
        assert state.awaited is not None
        tried = [clue.guess for clue in state.clues(state.awaited)]
        check_guess(state.settings.variant, text, tried)
        games.add_move(db, state.row, user_id, text)
        duel = replace(state, row=self._advance(db, state.row, TURN))
        seats = duel.row.seats
        if len(duel.row.moves) % len(seats) or not any(map(duel.has_solved, seats)):
            return duel
        ranks = {seat.number: 1 if duel.has_solved(seat) else 2 for seat in seats}
        return self.read(self._finish(db, duel, Ending.WON, ranks))

    def _forfeit(self, db: Connection, state: Duel, seat: Seat, ending: Ending) -> None:
        if state.is_under_way:
            ranks = {number: 2 if number == seat.number else 1 for number in SEATS}
            self._finish(db, state, ending, ranks)
        else:
            self._end(db, state, Ending.CALLED_OFF)


def _unready_seat(request: Request, duel: Duel) -> Seat:
    seat = seat_of(request, duel)
    if seat.number in duel.settings.secrets:
        raise Refusal("You have set your secret already.")
    return seat


def _check_may_guess(request: Request, duel: Duel) -> None:
    if not duel.seat_of(request.user_id):
        raise Occupied(duel.row)
    if not duel.has_begun:
        raise Refusal(f"Both secrets must be set before anyone guesses: {duel.row.link}")
    check_on_turn(request, duel)
