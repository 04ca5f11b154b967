"""The interface through which a feature parses text that is typed in a DM.

Typed text always stands for a button: a reader returns an action, and changes nothing itself.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, Generic, NamedTuple, TypeAlias, TypeVar, cast

from bot.core.request import Request
from bot.games.registry import GameRegistry
from bot.games.service import Slot
from bot.games.state import S
from bot.ui.actions import Action
from bot.ui.cards import Card
from bot.ui.games.view import GameViews

A = TypeVar("A", bound=Action)


class Intent(Enum):
    """The meanings of conversational text, such as "yes" or "undo"."""

    YES = auto()
    NO = auto()
    OK = auto()
    """It agrees to a question, but does not say that a guess is right."""
    UNDO = auto()
    OOPS = auto()
    HINT = auto()
    STOP = auto()
    HELP = auto()
    HOW = auto()
    GREETING = auto()
    THANKS = auto()


class ParsedText(NamedTuple):
    """The action that some text stands for, and the label for a button that does the same."""

    action: Action
    label: str


class ParseFailure(NamedTuple):
    """Why some text is not a valid answer."""

    why: str
    is_unrelated: bool = False
    """Whether it is clearly not meant as an answer, and so may be read as a secret."""
    is_final: bool = False
    """Whether it was surely meant as an answer, so that no other meaning is offered."""


Reading: TypeAlias = ParsedText | ParseFailure


class DmReader(ABC, Generic[A]):
    topic: type[A]

    @abstractmethod
    async def read(self, request: Request, topic: A, text: str) -> Reading | None:
        """Parse text literally, as an answer to a topic. Return None if the topic has ended."""

    async def respond(self, request: Request, topic: A, intent: Intent) -> Action | Card | None:
        """Return the action or the reply for a conversational intent, if it applies here."""
        return None


@dataclass(frozen=True)
class GameReader(DmReader[A], Generic[A, S]):
    """The reader for a topic that names a stored game. The topic ends when the game does."""

    games: GameRegistry
    views: GameViews
    slot: ClassVar[Slot]

    @abstractmethod
    def parse(self, request: Request, topic: A, game: S, text: str) -> Reading: ...

    @abstractmethod
    def answer(self, topic: A, game: S, intent: Intent) -> Action | Card | None: ...

    async def read(self, request: Request, topic: A, text: str) -> Reading | None:
        game = await self._running(request, topic)
        return self.parse(request, topic, game, text) if game else None

    async def respond(self, request: Request, topic: A, intent: Intent) -> Action | Card | None:
        game = await self._running(request, topic)
        if game and intent is Intent.STOP:
            return self.views.of(game).confirm_stop(game, request)
        return self.answer(topic, game, intent) if game else None

    async def _running(self, request: Request, topic: A) -> S | None:
        row = await self.games.occupant(request, self.slot)
        return cast(S, self.games.read(row)) if row and row.id in topic.game_ids else None
