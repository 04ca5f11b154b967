"""The database, and sessions racing each other on it."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

from bot import StartupError
from bot.sessions.base import Request
from bot.sessions.bulls import BullsSessions
from bot.sessions.checkers import CheckersSessions
from bot.store.database import MIGRATIONS, Database
from bot.workers import Workers
from engine.bulls.codes import Variant
from engine.checkers.levels import Level
from engine.checkers.notation import read_path
from engine.checkers.rules import Corners
from engine.errors import Refusal

ALICE = Request(user_id=1, channel_id=2, guild_id=3)


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "new folder" / "games.db")
    await database.open()
    yield database
    await database.close()


def sessions(kind, database):
    return kind(database, Workers(1), discord.utils.utcnow)


async def successes(*attempts):
    results = await asyncio.gather(*attempts, return_exceptions=True)
    failures = [result for result in results if isinstance(result, Exception)]
    assert all(isinstance(failure, Refusal) for failure in failures), failures
    return len(results) - len(failures)


async def test_a_new_database_is_in_wal_mode_at_the_latest_version(database):
    with closing(sqlite3.connect(database.path)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)


def test_migrations_are_numbered_without_gaps():
    numbers = [int(migration.name[:4]) for migration in MIGRATIONS]
    assert numbers == list(range(1, len(numbers) + 1))


async def test_a_database_from_a_newer_release_is_left_untouched(tmp_path):
    path = tmp_path / "games.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(StartupError, match="newer release"):
        await Database(path).open()
    assert path.read_bytes() == before


async def test_simultaneous_starts_make_one_game(database):
    bulls = sessions(BullsSessions, database)
    assert await successes(*(bulls.start(ALICE, Variant()) for _ in range(20))) == 1


async def test_a_guess_sent_many_times_counts_once(database):
    bulls = sessions(BullsSessions, database)
    assert await successes(*(bulls.guess(ALICE, "012345") for _ in range(20))) == 1


async def test_simultaneous_moves_from_one_board_count_once(database):
    checkers = sessions(CheckersSessions, database)
    record = (await checkers.start(ALICE, Level.EASY, Corners.OPEN, True)).record
    moves = [read_path(move) for move in ("o1-m7", "o1-m7", "n4-m9")]
    attempts = (checkers.move(ALICE, move, record.id, record.revision) for move in moves)
    assert await successes(*attempts) == 1


async def test_the_bot_does_not_move_in_a_game_resigned_while_it_thought(database, compiled):
    checkers = sessions(CheckersSessions, database)
    table = await checkers.start(ALICE, Level.EASY, Corners.OPEN, False)
    await checkers.stop(ALICE, table.record.id)
    assert (await checkers.play_bots(table)).record.moves == ()


async def test_replies_that_overtake_each_other_leave_the_newest_standing(database):
    bulls = sessions(BullsSessions, database)
    game_id = (await bulls.start(ALICE, Variant())).record.id
    assert await bulls.note_message(game_id, message_id=10, revision=0) is None
    assert await bulls.note_message(game_id, message_id=12, revision=2) == (10, 0)
    assert await bulls.note_message(game_id, message_id=11, revision=1) == (11, 1)
