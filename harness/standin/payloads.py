"""Discord's objects, with the fields that discord.py reads."""

from itertools import count

import discord

TOKEN = "stand-in.token"
GUILD_ID = 900
MANAGER = 7
INSTALLER = 1
"""Has the app on their own account, and takes it to these channels, where the bot is not."""
AWAY, GROUP_DM = 999, 998
HIDDEN = 997
"""A channel of the bot's own server that it may not view."""
NO_SCOPE = 996
"""In a server that added the app's commands without its bot."""
EVERYDAY = discord.Permissions.text() & ~discord.Permissions.elevated()
EVERYDAY.view_channel = True
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_ids = count(discord.utils.time_snowflake(discord.utils.utcnow()))


def new_id():
    return str(next(_ids))


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(user_id):
    return {"user": user(user_id), "roles": [], "flags": 0, "joined_at": _LONG_AGO}


BOT = user(1000) | {"username": "Bullhop", "bot": True}
GUILD = {"id": str(GUILD_ID), "unavailable": True}
ENTRY_POINT = {"id": "4", "type": 4, "name": "launch", "description": "", "handler": 2}
APPLICATION = {
    "id": BOT["id"],
    "name": "Bullhop",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "integration_types_config": {"0": {}, "1": {}},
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


def attachment(name, content):
    return {"id": new_id(), "filename": name, "size": len(content), "url": "", "proxy_url": ""}


def channel(channel_id):
    names = {"id": str(channel_id), "guild_id": str(GUILD_ID), "name": "games"}
    return names | {"type": 0, "position": 0}


def new_server(guild_id, locale):
    """A server that has just added the bot. Its one channel has the same id."""
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(EVERYDAY.value)}
    return {
        "id": str(guild_id),
        "preferred_locale": locale,
        "member_count": 1,
        "roles": [everyone],
        "members": [member(BOT["id"])],
        "channels": [channel(guild_id) | {"guild_id": str(guild_id), "permission_overwrites": []}],
    }


def interaction(kind, user_id, channel_id, data):
    interaction_id = new_id()
    return {
        "id": interaction_id,
        "token": f"token-{interaction_id}",
        "application_id": APPLICATION["id"],
        "version": 1,
        "type": kind.value,
        "data": data,
        "channel_id": str(channel_id),
        "app_permissions": str(EVERYDAY.value),
        "attachment_size_limit": 10 * 2**20,
        **_place(user_id, int(channel_id)),
    }


def _place(user_id, channel_id):
    """The owner of a user install is whoever installed it, and not whoever presses a button."""
    users_install = {"authorizing_integration_owners": {"1": str(INSTALLER)}}
    if channel_id == GROUP_DM:
        group = {"id": str(channel_id), "type": 3}
        return {"context": 2, "channel": group, "user": user(user_id), **users_install}
    permissions = discord.Permissions.all() if user_id == MANAGER else EVERYDAY
    in_server = {
        "context": 0,
        "guild_id": str(GUILD_ID),
        "channel": channel(channel_id),
        "member": member(user_id) | {"permissions": str(permissions.value)},
        "authorizing_integration_owners": {"0": str(GUILD_ID)},
    }
    if channel_id == HIDDEN:
        return in_server | {"app_permissions": str(discord.Permissions(attach_files=True).value)}
    if channel_id == NO_SCOPE:
        return in_server | {"guild_id": "902", "authorizing_integration_owners": {"0": "902"}}
    return in_server | {"guild_id": "901", **users_install} if channel_id == AWAY else in_server


def command(name, options, focused=None):
    """A slash command's data, from a name such as "checkers move"."""
    types = {str: 3, int: 4, bool: 5}
    values = [
        {"name": key, "type": types[type(value)], "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    people = {}
    for value in values:
        if value["name"] in ("opponent", "user", "member"):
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
