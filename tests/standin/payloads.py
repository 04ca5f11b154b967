"""Discord's objects, with the fields that discord.py reads."""

from itertools import count

import discord

TOKEN = "stand-in.token"
GUILD_ID = 900
MANAGER = 7
AWAY = 999
"""A channel of a server that the bot is not in, where people use their own install of it."""
EVERYDAY = discord.Permissions.text() & ~discord.Permissions.elevated()
EVERYDAY.view_channel = True
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_ids = count(discord.utils.time_snowflake(discord.utils.utcnow()))


def new_id():
    return str(next(_ids))


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


BOT = user(1000) | {"username": "Bullhop", "bot": True}
GUILD = {"id": str(GUILD_ID), "unavailable": True}
APPLICATION = {
    "id": BOT["id"],
    "name": "Bullhop",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}


def message(channel_id, author=BOT, **fields):
    return {
        "id": new_id(),
        "channel_id": str(channel_id),
        "author": author,
        "type": 0,
        "content": "",
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "flags": 0,
        **{key: [] for key in ("mentions", "mention_roles", "attachments", "embeds", "components")},
        **fields,
    }


def interaction(kind, user_id, channel_id, data):
    """An interaction in a text channel."""
    interaction_id = new_id()
    permissions = str(EVERYDAY.value)
    is_away = int(channel_id) == AWAY
    return {
        "id": interaction_id,
        "token": f"token-{interaction_id}",
        "application_id": APPLICATION["id"],
        "version": 1,
        "type": kind.value,
        "data": data,
        "guild_id": str(GUILD_ID + is_away),
        "channel_id": str(channel_id),
        "channel": {"id": str(channel_id), "type": 0, "name": "games", "position": 0},
        "member": {
            "user": user(user_id),
            "roles": [],
            "flags": 0,
            "joined_at": _LONG_AGO,
            "permissions": str(discord.Permissions.all().value)
            if user_id == MANAGER
            else permissions,
        },
        "app_permissions": permissions,
        "attachment_size_limit": 10 * 2**20,
        "context": 0,
        "authorizing_integration_owners": {"1": str(user_id)} if is_away else {"0": str(GUILD_ID)},
    }


def command(name, options, focused=None):
    """A slash command's data, from a name such as "checkers move"."""
    types = {str: 3, int: 4, bool: 5}
    values = [
        {"name": key, "type": types[type(value)], "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    people = {}
    for value in values:
        if value["name"] in ("opponent", "user"):
            value |= {"type": 6, "value": str(value["value"])}
            people[value["value"]] = user(value["value"])
    top, _, sub = name.partition(" ")
    if sub:
        values = [{"name": sub, "type": 1, "options": values}]
    return {"id": "1", "name": top, "type": 1, "options": values, "resolved": {"users": people}}


def thread(parent_id, name):
    metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": _LONG_AGO}
    return {
        "id": new_id(),
        "type": 11,
        "name": name,
        "parent_id": str(parent_id),
        "owner_id": BOT["id"],
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": metadata,
    }
