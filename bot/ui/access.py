"""What the bot is missing in a place, and how to mend it."""

import discord

from bot.ui import cards
from bot.ui.cards import Card

_NAMES = {
    "read_messages": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
}
_CONSEQUENCE = "You can play, but I can't send reminders or show that time has run out."


def missing_permissions(missing: discord.Permissions) -> Card:
    names = " and ".join(f"**{_NAMES[name]}**" for name, is_missing in missing if is_missing)
    return cards.notice(
        f"I lack {names} here. {_CONSEQUENCE}\n"
        "To mend it, a manager opens **Edit Channel**, then **Permissions**, and adds me."
    )


def outside_thread() -> Card:
    return cards.notice(
        f"I am not in this private thread. {_CONSEQUENCE}\nMention me here once, and I will be."
    )


def no_bot_scope(invite_link: str) -> Card:
    return cards.notice(
        "This server added my commands without my bot, so here I can only answer: no reminders, "
        f"leaderboards or games between people. A manager can [add me properly]({invite_link}).",
    )
