"""The buttons of a tournament."""

from bot.ui.actions import Action


class OpenTournament(Action, tag="tournament-open"):
    """Does what `/tournament` does with no options."""


class JoinTournament(Action, tag="tournament-join"):
    game: int


class LeaveTournament(Action, tag="tournament-leave"):
    game: int


class StartTournament(Action, tag="tournament-start"):
    game: int
