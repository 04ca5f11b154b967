"""A database in trouble, and its backup."""

import re
import sqlite3
import sys
from contextlib import closing

import pytest

from harness.messages import text
from harness.standin.host import Host

pytestmark = pytest.mark.usefixtures("quick_starts")

ALICE, CHANNEL = 1, 50


def guesses_in(card):
    return re.findall(r"\b\d{6}\b", card)


async def guess(standin, code):
    return text((await standin.slash(ALICE, CHANNEL, "guess", guess=code)).answer)


def spoil(offset, replacement):
    return lambda data: data[:offset] + replacement + data[offset + len(replacement) :]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (spoil(0, b"not SQLite"), "not a database"),
        (spoil(5 * 4096, b"\xff" * 100), "malformed"),
        (spoil(18, b"\x03"), "readonly"),  # a write version from the future
        (spoil(60, (999).to_bytes(4)), "newer release"),
    ],
)
async def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(host, damage, cause):
    await host.make_database()
    host.database.write_bytes(damaged := damage(host.database.read_bytes()))
    status, _, errors = await host.command("run")
    assert (status, cause in errors.splitlines()[-1]) == (2, True), errors
    assert "Traceback" not in errors
    assert host.database.read_bytes() == damaged


async def test_a_second_bot_on_the_same_file_is_turned_away(running, standin):
    status, _, errors = await Host(standin, running.folder).command("run")
    assert (status, "another Bullhop is running" in errors) == (2, True)
    assert "012345" in await guess(standin, "012345")


async def test_a_locked_file_is_explained_and_play_goes_on_after(running, standin):
    await guess(standin, "012345")
    with closing(sqlite3.connect(running.database)) as db:
        db.execute("BEGIN IMMEDIATE")
        assert "database is locked" in await guess(standin, "543210")
    assert guesses_in(await guess(standin, "543210")) == ["012345", "543210"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk_is_explained_and_play_goes_on_after(running, standin):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    await guess(standin, "012345")
    await standin.slash(ALICE, CHANNEL, "bulls show")
    size = running.database.with_suffix(".db-wal").stat().st_size
    prlimit(running.bot.pid, RLIMIT_FSIZE, (size, RLIM_INFINITY))
    assert "can't use my database" in await guess(standin, "543210")
    prlimit(running.bot.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
    assert guesses_in(await guess(standin, "543210")) == ["012345", "543210"]
    assert running.sql("PRAGMA integrity_check") == [("ok",)]


async def test_a_backup_of_a_running_bot_restores_as_the_manual_says(running, standin):
    await guess(standin, "012345")
    assert (await running.command("backup", "it's a copy.db"))[0] == 0
    status, _, errors = await running.command("backup", "it's a copy.db")
    assert (status, "already exists" in errors) == (2, True)
    if sys.platform != "win32":
        assert (running.folder / "it's a copy.db").stat().st_mode & 0o777 == 0o600
    await guess(standin, "123456")

    await running.kill()
    for file in running.folder.glob("bullhop.db*"):
        file.unlink()
    (running.folder / "it's a copy.db").rename(running.database)
    await running.start()
    history = await guess(standin, "543210")
    assert guesses_in(history) == ["012345", "543210"]
