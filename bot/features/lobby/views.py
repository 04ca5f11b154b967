"""An invitation and a lobby."""

from discord import ButtonStyle

from bot.core.markup import count, countdown
from bot.features.bulls.views.clues import describe
from bot.games.lobbies import Gathering
from bot.games.options import DuelPlan, Plan, TablePlan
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


def invitation(gathering: Gathering) -> Card:
    record, plan = gathering.record, gathering.plan
    host, guest = (record.name(seat.user_id) for seat in record.seats)
    game = "a duel" if isinstance(plan, DuelPlan) else "Chinese checkers"
    if record.ending:
        fate = {Ending.DECLINED: "was declined", Ending.EXPIRED: "expired"}
        how = fate.get(record.ending, "was withdrawn")
        return cards.notice(f"-# The invitation from {host} to {guest} for {game} {how}.")
    words = cards.text(
        f"### {'⚔️' if isinstance(plan, DuelPlan) else '⭐'} A challenge",
        f"{host} invites {guest} to {game}.",
        *_terms(plan, host),
        f"-# It expires {countdown(record.timer.deadline)}",
    )
    buttons = [
        AnswerInvitation(record.id, accept=True).button("Accept", ButtonStyle.success),
        AnswerInvitation(record.id, accept=False).button("Decline"),
    ]
    return Card([cards.panel(cards.GOLD, words, *cards.rows(buttons))])


def invites(gathering: Gathering, guest: str) -> str:
    host = gathering.record.name(gathering.record.started_by)
    if isinstance(gathering.plan, DuelPlan):
        return f"⚔️ {guest}, {host} invites you to a duel of Bulls and Cows."
    return f"⭐ {guest}, {host} invites you to Chinese checkers."


def lobby(gathering: Gathering) -> Card:
    record, plan = gathering.record, gathering.plan
    assert isinstance(plan, TablePlan)
    if record.ending:
        return cards.notice(f"-# The table for {plan.players} closed without a game.")
    names = list(map(record.name, gathering.user_ids))
    free = plan.players - len(names)
    words = cards.text(
        f"### ⭐ Chinese checkers for {plan.players}",
        *(
            f"{LOOKS[corner].emoji} {LOOKS[corner].symbol} {name}"
            for corner, name in zip(SEATING[plan.players], names + ["*free*"] * free, strict=True)
        ),
    )
    terms = cards.text(
        f"On Start, Bullhop ({plan.level}) takes the {count(free, 'free seat')}." if free else "",
        *_terms(plan, names[0]),
        f"-# {names[0]} starts the game, or the table closes {countdown(record.timer.deadline)}",
    )
    buttons = [
        InLobby(record.id, "join").button("Join", ButtonStyle.primary, disabled=not free),
        InLobby(record.id, "leave").button("Leave"),
        InLobby(record.id, "start").button("Start", ButtonStyle.success),
    ]
    return Card([cards.panel(cards.GOLD, words, terms, *cards.rows(buttons))])


def _terms(plan: Plan, host: str) -> list[str]:
    """What someone agrees to by sitting down."""
    if isinstance(plan, DuelPlan):
        return [f"Each of you sets {describe(plan.variant)}, and guesses the other's."]
    return [
        f"{host} moves {'first' if plan.first else 'last'}.",
        _CORNERS.get(plan.corners, ""),
        "Hints are allowed, and taking one makes the game unrated." if plan.hints else "",
    ]
