"""What earlier releases stored, and the buttons that they left in Discord, still work.

released/schema_3.sqlite3 was written by 7814cf5, on the simulator. schema_3.json has the ids of
its people and places, and the `custom_id`s on its messages.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest

from harness.messages import buttons, plain, text
from tests.world import answer

FOLDER = Path(__file__).with_name("released")
RELEASED = json.loads((FOLDER / "schema_3.json").read_text())
ROOMS = ("finished", "running", "duel", "waiting", "invited")


class Upgraded:
    def __init__(self, world):
        self.world = world
        self.rooms = {name: world.guild.create_text_channel(name) for name in ROOMS}

    async def install(self):
        world = self.world
        world.has_nameless_people = True
        await world.env.bot.close()
        shutil.copy(FOLDER / "schema_3.sqlite3", world.folder / "bullhop.db")
        with closing(sqlite3.connect(world.folder / "bullhop.db")) as db, db:
            columns = db.execute(
                "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c "
                "WHERE t.type = 'table' AND (c.name GLOB '*_id' OR c.name = 'started_by')"
            ).fetchall()
            for table, column in columns:  # by way of negatives, as old and new ids may overlap
                for name, old in RELEASED["ids"].items():
                    new = (self.rooms.get(name) or getattr(world, name)).id
                    db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (-new, old))
                db.execute(f"UPDATE {table} SET {column} = -{column} WHERE {column} < 0")
            db.execute("UPDATE games SET message_id = 1")  # those messages are not in this world
        await world.restart(down_for=60)

    async def press(self, person, room, card, label):
        custom_id = RELEASED["custom_ids"][card][label]
        view = discord.ui.View().add_item(discord.ui.Button(label=label, custom_id=custom_id))
        view.stop()
        self.world.channel = self.rooms[room]
        message = await self.world.env.bot.get_channel(self.rooms[room].id).send(view=view)
        return await person.click(message, label=label)


@pytest.fixture
async def old(world):
    upgraded = Upgraded(world)
    await upgraded.install()
    return upgraded


async def test_no_row_is_lost_and_every_finished_game_can_be_looked_back_on(world, old):
    with closing(sqlite3.connect(f"file:{FOLDER}/schema_3.sqlite3?mode=ro", uri=True)) as db:
        for (table,) in db.execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table'"
        ).fetchall():
            count = f"SELECT count(*) FROM {table}"
            assert world.sql(count) >= db.execute(count).fetchall(), table
    for card, label, expected in [
        ("shared won", "Review", "4271"),
        ("duel won", "Review", "0123"),
        ("checkers resigned", "Review", "Review"),
        ("checkers resigned", "Replay", "Replay"),
        ("duel won", "Rematch", "challenges"),
        ("solitaire", "Play again", "120 to go"),
        ("shared won", "Play again", "4 different digits"),
    ]:
        assert expected in text(answer(await old.press(world.alice, "finished", card, label)))
    stats = plain(await world.slash(world.bob, "stats"))
    assert ("1 game, 1 across" in stats, "1 solved" in stats, "rated" in stats) == (True,) * 3


async def test_a_shared_game_and_a_duel_play_on_with_secrets_no_longer_picked(world, old):
    assert "Hint 2" in text(
        answer(await old.press(world.alice, "running", "hint", "A stronger hint"))
    )
    form = await old.press(world.bob, "running", "shared", "Guess")
    assert "Solved in 2" in text(answer(await world.bob.submit_modal(form, {"text": "mads"})))

    form = await old.press(world.alice, "duel", "duel", "Guess")
    end = answer(await world.alice.submit_modal(form, {"text": "hims"}))
    assert ("ZEBU" in text(end), "Rematch" in buttons(end)) == (True, True)

    form = await old.press(world.alice, "waiting", "duel unready", "Set my secret")
    assert "4271" in text(answer(await world.alice.submit_modal(form, {"text": "4271"})))


async def test_checkers_plays_on(world, old):
    assert "Back" in buttons(answer(await old.press(world.bob, "running", "board", "G")))
    assert "Your move" in text(answer(await old.press(world.bob, "running", "holes", "1")))
    assert "moved on" in text(answer(await old.press(world.bob, "running", "undo", "Accept")))

    world.channel = old.rooms["duel"]
    await world.confirm(world.alice, "checkers resign")
    assert "Unrated" in text(world.newest), "it was promised so when the hint was taken"


async def test_a_lobby_and_invitations_become_games(world, old):
    await old.press(world.carol, "waiting", "lobby", "Join")
    assert "Your move" in text(answer(await old.press(world.alice, "waiting", "lobby", "Start")))
    assert "Your move" in text(
        answer(await old.press(world.bob, "invited", "invitation", "Accept"))
    )
    duel = answer(await old.press(world.bob, "invited", "duel invitation", "Accept"))
    assert "Set my secret" in buttons(duel)


async def test_the_daily_a_solve_and_the_settings_go_on(world, old):
    form = await old.press(world.alice, "invited", "daily", "Guess")
    card = text(answer(await world.alice.submit_modal(form, {"text": "lamp"})))
    assert ("ZEBU" in card, "LAMP" in card) == (True, True)
    assert "Is it" in text(answer(await old.press(world.carol, "invited", "head", "Take back")))
    assert "Bot (hard)" in text(await world.slash(world.carol, "checkers play"))


async def test_every_button_is_still_known(world, old):
    for card, controls in RELEASED["custom_ids"].items():
        for label in controls if card != "settings" else ():
            result = await old.press(world.carol, "invited", card, label)
            assert result.modal or "know that button" not in text(answer(result)), (card, label)
    panel = str((await world.slash(world.manager, "settings")).components)
    assert all(custom_id in panel for custom_id in RELEASED["custom_ids"]["settings"])


async def test_the_months_totals_are_built_from_what_was_stored(world, old):
    for game, query in {
        "duels": "SELECT user_id FROM seats JOIN games ON id = game_id "
        "WHERE kind = 'duel' AND rank = 1 AND user_id AND NOT helped",
        "daily": "SELECT DISTINCT user_id FROM daily_attempts WHERE solved_in",
    }.items():
        names = {
            person.name for person in (world.alice, world.bob) if (person.id,) in world.sql(query)
        }
        board = text(await world.slash(world.carol, "leaderboard", game=game, period="month"))
        assert set(re.findall("alice|bob", board)) == names != set()
