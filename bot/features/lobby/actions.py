"""The buttons of invitations and lobbies."""

from typing import Literal

from bot.ui.actions import Action


class AnswerInvitation(Action, tag="invitation"):
    game: int
    accept: bool


class InLobby(Action, tag="lobby"):
    game: int
    step: Literal["join", "leave", "start"]


class Challenge(Action, tag="challenge"):
    kind: str
    opponent: int
