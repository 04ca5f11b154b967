"""How each kind of game looks, for the code that shows them all alike."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic

from bot.core.i18n import _
from bot.core.markup import mention
from bot.core.request import Request
from bot.games.matches import Options
from bot.games.results import Tally
from bot.games.state import GameState, S
from bot.ui import cards
from bot.ui.actions import Stop
from bot.ui.cards import Card, PlainText
from bot.ui.custom_id import Action


class GameView(ABC, Generic[S]):
    emoji: ClassVar[str] = "🎲"
    title: ClassVar[str] = ""
    """Untranslated. A kind that has one has its section in `/stats`."""
    has_picture: ClassVar[bool] = False
    """Whether its card takes long enough to be made on a thread."""

    @abstractmethod
    def card(self, state: S, *, may_attach: bool) -> Card: ...

    @abstractmethod
    def stop_question(self, state: S, user_id: int) -> str: ...

    @property
    def name(self) -> str:
        return f"{self.emoji} {_(self.title)}"

    def collapsed(self, state: S, revision: int) -> Card:  # noqa: ARG002
        """What a message that is out of date shrinks to. Deleting it would orphan any reply."""
        return cards.notice(cards.small(f"{self.emoji} {_('The game goes on below.')}"))

    def confirm_stop(self, state: S, request: Request) -> Card:
        action = Stop(state.row.id, resigning=bool(state.seat_of(request.user_id)))
        return cards.confirmation(self.stop_question(state, request.user_id), action)

    def notification(self, state: S, user_id: int) -> PlainText:  # noqa: ARG002
        text = _("{game}: it's your turn, {person}.", game=self.name, person=mention(user_id))
        return PlainText(text, [user_id])

    def reminder(self, user_id: int) -> PlainText:
        text = _(
            "{game}: a reminder that it's your turn, {person}. Time is running out.",
            game=self.name,
            person=mention(user_id),
        )
        return PlainText(text, [user_id])

    def review(self, state: S) -> Action | None:  # noqa: ARG002
        """What goes through a finished game again, if anything does."""
        return None

    def stats(self, tallies: Mapping[str, Tally]) -> list[str]:  # noqa: ARG002
        """Any lines of its own for `/stats`."""
        return []


class MatchView(GameView[S], Generic[S, Options]):
    def stop_question(self, state: S, user_id: int) -> str:
        if not state.seat_of(user_id):
            return _("End this game with no result?")
        if state.is_under_way:
            return _("Resign this game?")
        return _("Call this game off? It has barely begun, so it counts for nothing.")

    def terms(self, options: Options, host: str) -> list[str]:  # noqa: ARG002
        """What someone agrees to by sitting down."""
        return []

    def seat_marks(self, options: Options) -> list[str]:
        """What stands before each name in a lobby."""
        return [self.emoji] * options.seats

    def in_thread(self, options: Options, opponent: int) -> Action | None:  # noqa: ARG002
        """The action that starts this match in a thread of its own, if there is one."""
        return None


class GameViews(dict[str, GameView[Any]]):
    """By kind."""

    def of(self, state: GameState) -> GameView[GameState]:
        return self[state.row.kind]

    def of_match(self, kind: str) -> MatchView[Any, Any]:
        view = self[kind]
        assert isinstance(view, MatchView)
        return view
