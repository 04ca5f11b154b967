"""Servers whose daily post is due."""

import sqlite3
import time
from contextlib import closing

from harness.standin.payloads import GUILD_ID

FIRST_SERVER = 10**9


def add_due_posts(host, count, in_seconds=0, players=5, first=FIRST_SERVER, language=None):
    """Each posts to a channel with its own id, and has players on a month's streak."""
    servers = range(first, first + count)
    guilds = host.standin.gateway.guilds
    guilds += [{"id": str(server), "unavailable": True} for server in servers if server != GUILD_ID]
    with closing(sqlite3.connect(host.database)) as db, db:
        db.executemany(
            """REPLACE INTO servers (guild_id, settings)
                VALUES (?1, json_object('daily_channel', ?1, 'language', ?2))""",
            [(server, language) for server in servers],
        )
        people = [(server, server * 10 + n) for server in servers for n in range(players)]
        db.executemany("INSERT INTO members (guild_id, user_id) VALUES (?, ?)", people)
        db.executemany(
            "INSERT INTO names (user_id, guild_id, name) VALUES (?2, ?1, 'user' || ?2)", people
        )
        db.executemany(
            """INSERT INTO daily_attempts (user_id, day, mode, progress, solved_in, points)
                VALUES (?2, date('now', '-1 day'), 'words-en', '[]', 3 + (?1 + ?2) % 5, 10)""",
            people,
        )
        db.executemany(
            "INSERT INTO solved_days (guild_id, day) VALUES (?, date('now', -? || ' day'))",
            [(server, ago) for server in servers for ago in range(1, 31)],
        )
        db.executemany(
            "INSERT INTO daily_posts (guild_id, due_at) VALUES (?, ?)",
            [(server, time.time() + in_seconds) for server in servers],
        )
    return servers
