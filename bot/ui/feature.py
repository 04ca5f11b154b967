"""What a feature declares: its cogs, jobs, stats, settings, help and DM readers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.core.servers import ServerSettings
from bot.core.service import Job
from bot.games.service import GameService
from bot.games.stats import Leaderboard, StatsReader
from bot.ui.actions import Action
from bot.ui.cards import Card, Item
from bot.ui.dm_reader import DmReader
from bot.ui.games.view import GameView
from engine.errors import N_


class GameKind(NamedTuple):
    service: type[GameService[Any]]
    view: type[GameView[Any]]


class Setting(NamedTuple):
    """A menu in `/settings`. Its value is found in `ServerSettings.for_games`."""

    name: str
    page: str
    label: str
    choices: Callable[[], Mapping[Any, str]]
    default: object


GAMES_PAGE, DAILY_PAGE = N_("Games"), N_("Daily post")


class HelpTopic(NamedTuple):
    name: str
    """Its value in `ShowHelp`."""
    emoji: str
    title: str
    contents: Callable[[ServerSettings], Sequence[Item]]
    commands: Sequence[str] = ()
    """The commands that it lists. Those that no topic lists are on a page of their own."""
    illustration: Callable[[], Card] | None = None
    invites_secret: bool = False
    """Whether it asks for a secret to be typed in a DM."""
    typed_as: Sequence[str] = ()
    """The names that open it when they are typed in a DM."""


class HelpEntry(NamedTuple):
    """A sentence and the button that it describes. The emoji goes on both."""

    emoji: str
    sentence: str
    label: str
    action: Action | Callable[[ServerSettings], Action]
    style: ButtonStyle = ButtonStyle.primary


class Help(NamedTuple):
    topics: Sequence[HelpTopic] = ()
    first_screen: Sequence[HelpEntry] = ()
    """The whole screen has room for 90 words."""
    with_friends: Sequence[HelpEntry] = ()
    introduction: Callable[[], str] = str
    """For someone who says hello in a DM."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    """The parts that a feature contributes. Titles and labels in it are untranslated."""

    cogs: Sequence[commands.Cog] = ()
    context_menus: Sequence[app_commands.ContextMenu] = ()
    jobs: Sequence[Job] = ()
    before_forgetting: Sequence[Callable[[Connection, int], None]] = ()
    """Run with a person's id, in the transaction that erases them."""
    stats: Sequence[StatsReader] = ()
    leaderboards: Sequence[Leaderboard] = ()
    settings: Sequence[Setting] = ()
    help: Sequence[Help] = ()
    dm_readers: Sequence[DmReader[Any]] = ()

    def __add__(self, other: "Feature") -> "Feature":
        return Feature(**{name: [*ours, *vars(other)[name]] for name, ours in vars(self).items()})


def group_commands(name: str, description: str, cogs: Iterable[commands.Cog]) -> None:
    """Make the commands of several cogs the subcommands of `/<name>`."""
    group = app_commands.Group(name=name, description=description)
    for cog in cogs:
        for command in cog.get_app_commands():
            group.add_command(command)
