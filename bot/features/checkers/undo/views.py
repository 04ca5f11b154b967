"""What is said about a request for a move back, and about how it ended."""

from bot.core.i18n import _, ngettext, speaking
from bot.core.markup import mention
from bot.features.checkers.game.state import CheckersState
from bot.games.rows import Seat
from bot.ui import cards
from bot.ui.cards import NOTHING, Card, PlainText, small
from bot.ui.games import match_text


def notification(state: CheckersState, asker: Seat, user_ids: list[int]) -> PlainText:
    with speaking(state.row.language):
        text = _(
            "{people}, {name} asks to take back a move at Chinese checkers.",
            people=list(map(mention, user_ids)),
            name=match_text.name(state.row, asker),
        )
    return PlainText(f"⭐ {text}", user_ids)


def taken_back(before: CheckersState, after: CheckersState) -> Card:
    if not (count := len(before.game.turns) - len(after.game.turns)):
        return NOTHING
    with speaking(after.row.language):
        words = ngettext("{count} move taken back.", "{count} moves taken back.", count)
        return cards.notice(f"↩️ {words}")


def declined(state: CheckersState, seat: Seat) -> Card:
    with speaking(state.row.language):
        name = match_text.name(state.row, seat)
        if seat.number in state.agreed_to_undo[:1]:
            return cards.notice(small(_("The move stands: {name} no longer asks.", name=name)))
        return cards.notice(
            small(_("The move stands: {name} would rather not allow it.", name=name))
        )
