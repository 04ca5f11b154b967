"""Asking the other players for a move back."""

from bot.core.i18n import _, speaking
from bot.core.markup import mention
from bot.features.checkers.game.actions import AnswerUndo
from bot.features.checkers.game.state import CheckersState
from bot.games.rows import Seat
from bot.ui import cards
from bot.ui.cards import Card, PlainText, small
from bot.ui.games import match_text
from engine.checkers.board import Corner


def request(state: CheckersState, agreed: list[Corner]) -> Card:
    row, so_far = state.row, "".join(map(str, agreed))
    with speaking(row.language):
        asker = match_text.name(row, state.seat(agreed[0]))
        others = [match_text.name(row, seat) for seat in state.people if seat.number not in agreed]
        last = state.game.turns[state.moves_before_last_of(agreed[0])]
        question = _(
            "{others}: may {name} take back `{move}`?",
            others=others,
            name=asker,
            move=str(last.move),
        )
        cost = _("Any moves since go too, and a win would earn {name} no rating.", name=asker)
        return cards.notice(
            f"{question}\n{small(cost)}",
            AnswerUndo(row.id, row.revision, so_far, accept=True).button(_("Accept")),
            AnswerUndo(row.id, row.revision, so_far, accept=False).button(_("Decline")),
        )


def notification(state: CheckersState, asker: Seat, user_ids: list[int]) -> PlainText:
    with speaking(state.row.language):
        text = _(
            "{people}, {name} asks to take back a move at Chinese checkers.",
            people=list(map(mention, user_ids)),
            name=match_text.name(state.row, asker),
        )
    return PlainText(f"⭐ {text}", user_ids)


def taken_back(before: CheckersState, after: CheckersState) -> Card:
    moves = [f"`{turn.move}`" for turn in before.game.turns[len(after.game.turns) :]]
    with speaking(after.row.language):
        return cards.notice("↩️ " + _("Taken back: {moves}.", moves=moves))


def agreed(state: CheckersState) -> Card:
    with speaking(state.row.language):
        return cards.notice(small(_("The move was taken back, by agreement.")))


def declined(state: CheckersState, seat: Seat, *, is_asker: bool) -> Card:
    with speaking(state.row.language):
        name = match_text.name(state.row, seat)
        if is_asker:
            return cards.notice(small(_("The move stands: {name} no longer asks.", name=name)))
        return cards.notice(
            small(_("The move stands: {name} would rather not allow it.", name=name))
        )
