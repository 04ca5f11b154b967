"""An invitation and a lobby."""

from discord import ButtonStyle

from bot.core.markup import count, countdown
from bot.features.bulls.views.clues import describe
from bot.games.lobbies import Lobby
from bot.games.options import CheckersOptions, DuelOptions, MatchOptions
from bot.games.rows import Ending
from bot.ui import cards
from bot.ui.actions import AnswerInvitation, InLobby
from bot.ui.cards import Card
from engine.checkers.board import SEATING
from engine.checkers.rules import Corners
from render.checkers.looks import LOOKS

_CORNERS = {
    Corners.PASS: "Marbles may hop through the side corners, but not stop there.",
    Corners.CLOSED: "The side corners are closed.",
}


def invitation(lobby_: Lobby) -> Card:
    row, options = lobby_.row, lobby_.options
    host, guest = (row.name(seat.user_id) for seat in row.seats)
    game = "a duel" if isinstance(options, DuelOptions) else "Chinese checkers"
    if row.ending:
        fate = {Ending.DECLINED: "was declined", Ending.EXPIRED: "expired"}
        how = fate.get(row.ending, "was withdrawn")
        return cards.notice(f"-# The invitation from {host} to {guest} for {game} {how}.")
    words = cards.text(
        f"### {'⚔️' if isinstance(options, DuelOptions) else '⭐'} A challenge",
        f"{host} invites {guest} to {game}.",
        *_terms(options, host),
        f"-# It expires {countdown(row.timer.deadline)}",
    )
    buttons = [
        AnswerInvitation(row.id, accept=True).button("Accept", ButtonStyle.success),
        AnswerInvitation(row.id, accept=False).button("Decline"),
    ]
    return Card([cards.panel(cards.GOLD, words, *cards.rows(buttons))])


def invites(lobby_: Lobby, guest: str) -> str:
    host = lobby_.row.name(lobby_.row.started_by)
    if isinstance(lobby_.options, DuelOptions):
        return f"⚔️ {guest}, {host} invites you to a duel of Bulls and Cows."
    return f"⭐ {guest}, {host} invites you to Chinese checkers."


def lobby(lobby_: Lobby) -> Card:
    row, options = lobby_.row, lobby_.options
    assert isinstance(options, CheckersOptions)
    if row.ending:
        return cards.notice(f"-# The table for {options.players} closed without a game.")
    names = list(map(row.name, lobby_.user_ids))
    free = options.players - len(names)
    words = cards.text(
        f"### ⭐ Chinese checkers for {options.players}",
        *(
            f"{LOOKS[corner].emoji} {LOOKS[corner].symbol} {name}"
            for corner, name in zip(
                SEATING[options.players], names + ["*free*"] * free, strict=True
            )
        ),
    )
    terms = cards.text(
        f"On Start, Bullhop ({options.level}) takes the {count(free, 'free seat')}."
        if free
        else "",
        *_terms(options, names[0]),
        f"-# {names[0]} starts the game, or the table closes {countdown(row.timer.deadline)}",
    )
    buttons = [
        InLobby(row.id, "join").button("Join", ButtonStyle.primary, disabled=not free),
        InLobby(row.id, "leave").button("Leave"),
        InLobby(row.id, "start").button("Start", ButtonStyle.success),
    ]
    return Card([cards.panel(cards.GOLD, words, terms, *cards.rows(buttons))])


def _terms(options: MatchOptions, host: str) -> list[str]:
    """What someone agrees to by sitting down."""
    if isinstance(options, DuelOptions):
        return [f"Each of you sets {describe(options.variant)}, and guesses the other's."]
    return [
        f"{host} moves {'first' if options.first else 'last'}.",
        _CORNERS.get(options.corners, ""),
        "Hints are allowed, and taking one makes the game unrated." if options.hints else "",
    ]
