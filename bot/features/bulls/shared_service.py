"""The shared game, in which a whole channel guesses one secret."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise
from random import SystemRandom
from sqlite3 import Connection
from typing import Any, NamedTuple

from pydantic import Field

from bot.core import servers
from bot.core.clock import moment
from bot.core.request import Request
from bot.core.service import reads, writes
from bot.features.bulls.notes_service import NO_NOTES, Notes
from bot.features.bulls.options import (
    BULLS,
    BullsOptions,
    default_mode,
    example,
    requested_variant,
    variant_for,
    word_language,
)
from bot.features.bulls.stats import add_guess_count
from bot.games import stats, store
from bot.games.points import SAME_EVENING, Total, add_up
from bot.games.service import GameService, SlotOccupied
from bot.games.state import Ending, GameRow, GameState, MoveRow, NewGame, Seat, Timer
from engine.bulls import coach
from engine.bulls.codes import Clue, Mode, Variant, has_repeats, score
from engine.bulls.languages import Language
from engine.bulls.reading import read_code, read_guess
from engine.bulls.rules import check_guess, check_hosted_secret, check_playable, pick_secret
from engine.bulls.solver import solve
from engine.bulls.targets import target_for
from engine.errors import Refusal

SECRETS_FOUND = "bulls:found"
"""The name of the tally of winning guesses."""
_MAX_ROUNDS_IN_AN_EVENING = 200


class Run(NamedTuple):
    """A channel's rounds in a row on target, as of the end of one of them."""

    length: int = 0
    best: int = 0
    is_record: bool = False


class SharedSettings(BullsOptions, frozen=True):
    secret: str = Field(repr=False)
    last_hint: tuple[int, int] = (0, 0)
    """The number of guesses when the last hint was given, and that hint's grade."""
    notes: Notes = NO_NOTES
    run: Run | None = None
    """Set when it ends, unless it was hosted or nobody guessed."""
    in_typing_channel: bool = False


class BestGuess(NamedTuple):
    guess: MoveRow
    before: int
    after: int
    """How many secrets were possible before it, and after."""


class RoundSummary(NamedTuple):
    finders: list[Total]
    """The secrets that each person has found this evening, with their user id as the seat."""
    names: dict[int, str]
    best_guess: BestGuess | None
    solver_guesses: int | None


@dataclass(frozen=True)
class SharedGame(GameState):
    settings: SharedSettings
    summary: RoundSummary | None = None
    """Set by `prepare_card`, once it has ended."""
    has_card_per_move = True

    @property
    def guesses(self) -> Sequence[MoveRow]:
        return self.row.moves

    @property
    def target(self) -> int:
        return target_for(self.settings.variant)

    @property
    def is_on_target(self) -> bool:
        is_won = self.row.ending is Ending.WON
        return is_won and len(self.guesses) <= self.target and not self.row.was_helped

    @property
    def clues(self) -> list[Clue]:
        return list(map(self.clue, self.guesses))

    @property
    def shows_deadline(self) -> bool:
        return False

    @property
    def host(self) -> Seat | None:
        """Whoever set the secret, where the bot did not."""
        return next(iter(self.row.seats), None)

    @property
    def hint_grades(self) -> int:
        """The number of increasingly strong hints. The third could give away a host's secret."""
        return 2 if self.host else 3

    def tried_by(self, user_id: int) -> list[str]:
        """Return the guesses that someone may not repeat, which here are everyone's."""
        return [guess.text for guess in self.guesses]

    def clue(self, guess: MoveRow) -> Clue:
        return Clue(guess.text, score(self.settings.secret, guess.text))


ABANDONED_AFTER = timedelta(hours=24)


class SharedGameService(GameService[SharedGame]):
    kind = "bulls"
    slot = BULLS
    exported_settings = ("variant", "last_hint", "notes", "run")

    def read(self, row: GameRow) -> SharedGame:
        return SharedGame(row, SharedSettings.model_validate_json(row.settings))

    def occupied(self, row: GameRow) -> SlotOccupied:
        return SlotOccupied(
            "A game of Bulls and Cows is already running here: {link}. Join in with `/guess`.",
            link=row.link,
        )

    def export(self, settings: dict[str, Any], seat: int | None) -> dict[str, Any]:
        return super().export(settings, seat) | {
            "your_secret": settings["secret"] if seat else None
        }

    @reads
    def check_may_host(self, db: Connection, request: Request) -> None:
        if not request.is_public:
            raise Refusal(
                "Hosting only works where others can guess. Here, send me a secret to solve."
            )
        self.check_free(db, request.channel_id, BULLS)

    @writes
    def host(
        self,
        db: Connection,
        request: Request,
        text: str,
        mode: Mode | None,
        language: Language | None,
    ) -> SharedGame:
        usual = servers.load_settings(db, request.server_id)
        if mode is None and language is None:
            variant = variant_for(text, default_mode(usual), word_language(usual.language))
        else:
            variant = requested_variant(usual, mode, language)
        is_word = variant.mode is Mode.WORDS  # whose length is whatever was typed
        secret = read_code(text, variant.language) if is_word else read_guess(variant, text)
        variant = replace(variant, length=len(secret), repeats=has_repeats(secret))
        check_playable(variant)
        check_hosted_secret(variant, secret)
        return self._open(db, request, variant, secret, [Seat(1, request.user_id)])

    @writes
    def start(self, db: Connection, request: Request, variant: Variant) -> SharedGame:
        return self.create(db, request, variant)

    def create(self, db: Connection, request: Request, variant: Variant) -> SharedGame:
        check_playable(variant)
        while (secret := pick_secret(variant, SystemRandom())) == example(variant):
            pass  # the card shows that example
        return self._open(db, request, variant, secret, [])

    def _open(
        self, db: Connection, request: Request, variant: Variant, secret: str, seats: list[Seat]
    ) -> SharedGame:
        typing_channel = servers.load_settings(db, request.server_id).typing_channel
        is_typed = self._typed_guesses and typing_channel == request.channel_id
        settings = SharedSettings(variant=variant, secret=secret, in_typing_channel=is_typed)
        return self._create(db, request, NewGame(settings, self._timer(), seats), BULLS)

    def guess(self, db: Connection, request: Request, game: SharedGame, text: str) -> SharedGame:
        row, settings = game.row, game.settings
        check_not_host(request, game)
        code = read_guess(settings.variant, text)
        check_guess(settings.variant, code, game.tried_by(request.user_id))
        servers.remember_user(db, request)
        if request.server_id:
            servers.add_members(db, request.server_id, [request.user_id])
        store.add_move(db, row, request.user_id, code)
        if code == settings.secret:
            return self.read(self.end(db, row, Ending.WON))
        return self.read(store.advance(db, row.id, self._clock.now(), self._timer()))

    @writes
    def take_hint(
        self, db: Connection, request: Request, game_id: int | None = None
    ) -> tuple[SharedGame, int]:
        """Mark the game as helped. The grade goes up with each hint since the last guess."""
        game = self._running(db, request, game_id)
        check_not_host(request, game)
        if all(guess.user_id != request.user_id for guess in game.guesses):
            raise Refusal("A hint affects everyone playing, so make a guess yourself first.")
        hinted_at, grade = game.settings.last_hint
        grade = min(grade + 1, game.hint_grades) if hinted_at == len(game.guesses) else 1
        store.mark_helped(db, game.row.id, request.user_id)
        last_hint = len(game.guesses), grade
        return self._change_settings(db, game.row, game.settings, last_hint=last_hint), grade

    @writes
    def edit_notes(
        self, db: Connection, request: Request, game_id: int, before: Notes, after: Notes
    ) -> SharedGame:
        game = self._running(db, request, game_id)
        notes = game.settings.notes.with_edit(before, after)
        return self._change_settings(db, game.row, game.settings, notes=notes)

    async def prepare_card(self, state: SharedGame) -> SharedGame:
        if not (state.row.ending and state.guesses):
            return state
        finders, names = await self._database.read(_finders_this_evening, state.row)
        best_guess = solver_guesses = None
        if self._workers.solver_kernels.is_ready.is_set():  # or the card would wait for them
            best_guess, solver_guesses = await self._workers.solving.run(_analyse, state)
        return replace(state, summary=RoundSummary(finders, names, best_guess, solver_guesses))

    def _count_results(self, db: Connection, row: GameRow) -> None:
        """Count the round for everyone who guessed. Hints and hosted secrets set no records."""
        game, won = self.read(row), row.ending is Ending.WON
        guessers = {move.user_id for move in row.moves if move.user_id}
        for user_id in guessers:
            stats.add_result(db, user_id, row.kind, won=won)
        if won and (finder := row.moves[-1].user_id):
            stats.add_result(db, finder, SECRETS_FOUND, won=True)
        if game.host or not game.guesses:
            return
        last = _last_run(db, row.channel_id)
        length = last.length + 1 if game.is_on_target else 0
        run = Run(length, max(length, last.best), is_record=length > last.best)
        store.set_settings(db, row.id, game.settings.model_copy(update={"run": run}))
        if won and not row.was_helped:
            add_guess_count(db, guessers, len(row.moves))
            stats.add_win(db, row, row.moves[-1].user_id)

    def _timer(self) -> Timer:
        return Timer(self._clock.now() + ABANDONED_AFTER)


def check_not_host(request: Request, game: SharedGame) -> None:
    if game.seat_of(request.user_id):
        raise Refusal("You set this secret, so you can't guess it.")


def _last_run(db: Connection, channel_id: int) -> Run:
    rows = db.execute(
        """SELECT settings FROM games WHERE channel_id = ? AND slot = ? AND ended_at IS NOT NULL
            AND json_extract(settings, '$.run') IS NOT NULL ORDER BY ended_at DESC, id DESC""",
        (channel_id, BULLS.name),
    )
    return next((SharedSettings.model_validate_json(text).run for (text,) in rows), None) or Run()


def _finders_this_evening(db: Connection, row: GameRow) -> tuple[list[Total], dict[int, str]]:
    """Rank the winners of this round and of those that led up to it, and return their names."""
    assert row.ended_at is not None
    latest_first = db.execute(
        """SELECT ended_at, iif(ending = 'won', (
                SELECT user_id FROM moves WHERE game_id = id ORDER BY number DESC), NULL)
            FROM games WHERE channel_id = ? AND slot = ? AND ended_at <= ? AND kind = ? AND id <= ?
            ORDER BY ended_at DESC LIMIT ?""",
        (
            *(row.channel_id, BULLS.name, row.ended_at.timestamp() + 1),
            *(row.kind, row.id, _MAX_ROUNDS_IN_AN_EVENING),
        ),
    )
    found, later = Counter[int](), row.ended_at
    for ended_at, user_id in latest_first:
        if later - moment(ended_at) > SAME_EVENING:
            break
        later = moment(ended_at)
        found.update([user_id] if user_id else [])
    names = {each: servers.find_name(db, row.guild_id or 0, each) or "" for each in found}
    return add_up(found, [found]), names


def _analyse(game: SharedGame) -> tuple[BestGuess | None, int]:
    """Find the guess, short of the winning one, that narrowed most. Count the solver's guesses."""
    variant, secret = game.settings.variant, game.settings.secret
    misses = [guess for guess in game.guesses if guess.text != secret]
    counts = coach.candidate_counts(variant, secret, list(map(game.clue, misses)))
    each = (BestGuess(guess, *pair) for guess, pair in zip(misses, pairwise(counts), strict=True))
    best = max(each, key=lambda guess: guess.before / guess.after, default=None)
    return best, len(solve(secret, variant=variant))
