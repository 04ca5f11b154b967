"""The buttons of a tournament."""

from bot.ui.actions import Action
from bot.ui.drafts import Draft


class TournamentDraft(Draft, tag="draft-tournament"):
    game: str = "races"
    rounds: int = 0
    """Zero for the usual number."""


class JoinTournament(Action, tag="tournament-join"):
    game: int


class LeaveTournament(Action, tag="tournament-leave"):
    game: int


class StartTournament(Action, tag="tournament-start"):
    game: int
