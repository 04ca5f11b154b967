"""Discord's markup for people, times and places, and plain counting."""

from datetime import datetime


def mention(user_id: int | None) -> str:
    """Discord draws the name itself, so no name is stored and none can carry markup."""
    return f"<@{user_id}>" if user_id else "someone"


def countdown(moment: datetime) -> str:
    """Discord shows this as "in 3 hours", and keeps it up to date."""
    return f"<t:{round(moment.timestamp())}:R>"


def message_link(guild_id: int | None, channel_id: int, message_id: int) -> str:
    return f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}/{message_id}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    is_teen = number % 100 in (11, 12, 13)
    return f"{number:,}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
