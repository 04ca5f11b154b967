"""Opening a thread for a game."""

from typing import Final

import discord

from bot.ui.sending.interaction_reply import InteractionReply
from bot.ui.sending.time_limit import in_time

_LONGEST_NAME = 100
_MINUTES_UNTIL_HIDDEN: Final = 4320
"""Three days, which outlasts the longest turn."""


def may_open_thread(reply: InteractionReply) -> bool:
    channel, allowed = reply.interaction.channel, reply.interaction.app_permissions
    return (
        reply.request.server_id is not None
        and channel is not None
        and channel.type is discord.ChannelType.text
        and allowed.view_channel
        and allowed.create_public_threads
        and allowed.send_messages_in_threads
    )


async def open_thread(client: discord.Client, channel_id: int, name: str) -> int:
    """Open a public thread, and return its id."""
    request = client.http.start_thread_without_message(
        channel_id,
        name=name[:_LONGEST_NAME],
        auto_archive_duration=_MINUTES_UNTIL_HIDDEN,
        type=discord.ChannelType.public_thread.value,
    )
    return int((await in_time(request))["id"])
