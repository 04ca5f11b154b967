"""What a feature declares that it brings. Privacy, stats, help, settings and DMs read these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from discord import app_commands
from discord.ext import commands

from bot.core.jobs import Job
from bot.core.request import Request
from bot.games.service import GameService
from bot.games.stats import Leaderboard, StatsReader
from bot.ui.cards import NOTHING, Button, Card
from bot.ui.games.view import GameView
from bot.ui.sending.replies import Reply
from engine.errors import N_


class GameKind(NamedTuple):
    service: GameService[Any]
    view: GameView[Any]


class Setting(NamedTuple):
    """A menu in `/settings`. Its value is found in `ServerSettings.for_games`."""

    name: str
    page: str
    label: str
    choices: Callable[[], Mapping[Any, str]]
    default: object


GAMES_PAGE, DAILY_PAGE = N_("Games"), N_("Daily post")


class Help(NamedTuple):
    panels: Callable[[], Card]
    start_button: Callable[[], Button]
    """For the bot's hello."""
    illustration: Callable[[], Card] | None = None


class DmReader:
    """What a feature makes of text in a DM. Each method declines by default."""

    async def read(self, reply: Reply, request: Request, text: str) -> bool:  # noqa: ARG002
        """Answer the text if it is for this feature, and say whether it was."""
        return False

    async def offer_instead(self, request: Request, text: str) -> Card:  # noqa: ARG002
        """A button for what the text would have done, had it not been taken as talk."""
        return NOTHING

    async def offer_hint(self, request: Request) -> Card | None:  # noqa: ARG002
        return None

    async def offer_stop(self, request: Request) -> Card | None:  # noqa: ARG002
        """Ask whether to end something that is not a game."""
        return None

    def introduction(self) -> str:
        """What to tell someone who says hello."""
        return ""


@dataclass(frozen=True, kw_only=True)
class Feature:
    """What a feature brings. Titles and labels in it are untranslated."""

    cogs: Sequence[commands.Cog] = ()
    context_menus: Sequence[app_commands.ContextMenu] = ()
    games: Sequence[GameKind] = ()
    jobs: Sequence[Job] = ()
    personal_tables: Sequence[str] = ()
    """Tables whose rows belong to a `user_id`. They are exported, and erased with that person."""
    server_tables: Sequence[str] = ()
    """Tables whose rows belong to a `guild_id`. They are erased after the bot leaves."""
    before_forgetting: Sequence[Callable[[Connection, int], None]] = ()
    """Run with a person's id, in the transaction that erases them."""
    stats: Sequence[StatsReader] = ()
    leaderboards: Sequence[Leaderboard] = ()
    settings: Sequence[Setting] = ()
    help: Sequence[Help] = ()
    dm_readers: Sequence[DmReader] = ()

    def __add__(self, other: "Feature") -> "Feature":
        """Everything that the two bring."""
        return Feature(**{name: [*ours, *vars(other)[name]] for name, ours in vars(self).items()})


def group_commands(name: str, description: str, cogs: Iterable[commands.Cog]) -> None:
    """Make the commands of several cogs the subcommands of `/<name>`."""
    group = app_commands.Group(name=name, description=description)
    for cog in cogs:
        for command in cog.get_app_commands():
            group.add_command(command)
