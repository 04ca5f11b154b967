"""The base classes for the cards and other messages of each kind of game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest
from typing import Any, ClassVar, Generic

from bot.core.i18n import _
from bot.core.markup import countdown, mention
from bot.core.preference_cache import PreferenceCache
from bot.core.request import Request
from bot.games.options import GameOptions, Options
from bot.games.state import GameState, S
from bot.games.stats import Tally
from bot.ui import cards
from bot.ui.actions import AboutNothing, Action, ReviewAction, Stop
from bot.ui.cards import Card, Display, Item, PlainText, heading, small
from bot.ui.games import match_text

_MAX_RIVALS = 2


class GameView(ABC, Generic[S]):
    emoji: ClassVar[str] = "🎲"
    title: ClassVar[str] = ""
    """Untranslated."""
    review: ClassVar[type[ReviewAction] | None] = None
    """The action that goes through a finished game again."""
    has_picture: ClassVar[bool] = False
    """Whether its card takes long enough to be made on a thread."""

    def __init__(self, views: "GameViews") -> None:
        self._views = views

    @abstractmethod
    def card(self, display: Display, state: S) -> Card: ...

    @abstractmethod
    def stop_question(self, state: S, user_id: int) -> str: ...

    @property
    def name(self) -> str:
        return f"{self.emoji} {_(self.title)}"

    def name_with_rivals(self, state: S, user_id: int) -> str:
        row = state.row
        rivals = [match_text.name(row, seat) for seat in row.seats if seat.user_id != user_id]
        who = ", ".join([*rivals[:_MAX_RIVALS], "…"] if len(rivals) > _MAX_RIVALS else rivals)
        return f"{self.name} · {who}" if who else self.name

    def summary(self, state: S) -> str:
        """Return a line that identifies the game in a list, if its players do not."""
        return ""

    def collapsed(self, state: S, revision: int) -> Card:
        """Return the line that replaces an old card. Deleting it would orphan any replies."""
        return cards.notice(cards.small(f"{self.emoji} {_('The game continues below.')}"))

    def confirm_stop(self, state: S, request: Request) -> Card:
        is_seated = bool(state.seat_of(request.user_id))
        action = Stop(state.row.id, resigning=is_seated, was_under_way=state.is_under_way)
        question = self.stop_question(state, request.user_id)
        which_game = small(self.name_with_rivals(state, request.user_id))
        card = cards.confirmation(f"{question}\n{which_game}", action)
        if is_seated and state.may_be_ended_for_all_by(request):
            button = replace(action, for_everyone=True).button(_("End it for everyone"))
            card += cards.notice(_("Or you can end it, with no result."), button)
        return card

    def notification(self, state: S, user_id: int) -> PlainText:
        text = _("{game}: it's your turn, {person}.", game=self.name, person=mention(user_id))
        return PlainText(text, [user_id])

    def reminder(self, state: S, user_id: int) -> PlainText:
        text = _("{game}: it's still your turn, {person}.", game=self.name, person=mention(user_id))
        return PlainText(f"{text}\n{match_text.deadline(state.row)}", [user_id])

    def topic(self, state: S) -> Action:
        """Return the topic of a DM that shows this game."""
        return AboutNothing()

    def stats(self, tallies: Mapping[str, Tally]) -> list[str]:
        """Return any lines of its own for `/stats`."""
        return []


class SeatedView(GameView[S], Generic[S, Options]):
    """The view of a kind of game that is joined by invitation or in a lobby."""

    def rules(self, options: Options) -> list[str]:
        """Return what its options mean for whoever plays."""
        return []

    def terms(self, options: Options, host: str) -> list[str]:
        """Describe what a player agrees to by joining the host's game."""
        return self.rules(options)

    def lobby(self, options: Options, names: Sequence[str], closes_at: datetime) -> list[Item]:
        """Return the text above a lobby's buttons. The first name is the host's."""
        seats = zip_longest(self.seat_marks(options), names, fillvalue=f"*{_('empty seat')}*")
        title = _("{game} for {players}", game=self.name, players=options.seats)
        closing = _(
            "{host} can start the game. Otherwise it closes {in_a_while}.",
            host=names[0],
            in_a_while=countdown(closes_at),
        )
        return [
            cards.text(heading(title), *map(" ".join, seats)),
            cards.text(*self.terms(options, names[0]), small(closing)),
        ]

    def seat_marks(self, options: Options) -> list[str]:
        """Return what stands before each name in a lobby."""
        return [self.emoji for _seat in range(options.seats)]


class MatchView(SeatedView[S, Options]):
    def stop_question(self, state: S, user_id: int) -> str:
        if not state.seat_of(user_id):
            return _("End this game with no result?")
        if state.is_under_way:
            return _("Resign this game? It counts as a loss.")
        return _("Cancel this game? It has only just started, so it won't count.")


class GameViews(dict[str, GameView[Any]]):
    def __init__(self, types: Mapping[str, type[GameView[Any]]], choices: PreferenceCache) -> None:
        super().__init__({kind: view(self) for kind, view in types.items()})
        self.choices = choices
        """For a card that depends on its players' preferences."""

    def of(self, state: GameState) -> GameView[GameState]:
        return self[state.row.kind]

    def for_options(self, options: GameOptions) -> SeatedView[Any, Any]:
        view = self[options.game]
        assert isinstance(view, SeatedView)
        return view
