"""Reads text in a DM as a move: `o1-m7`, `A1`, or a marble's letter and then a hole's number."""

import re
from dataclasses import replace

from bot.core.i18n import _, explain
from bot.core.request import Request
from bot.features.checkers import questions
from bot.features.checkers.actions import AboutButtons, AboutCheckers, AskUndo, TapGame, TypeMove
from bot.features.checkers.marks import marble_marks, read_taps, taps_for
from bot.features.checkers.state import CHECKERS, CheckersState
from bot.games.service import check_on_turn
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card
from bot.ui.dm_reader import DmReader, GameReader, Intent, ParsedText, ParseFailure, Reading
from engine.checkers.board import Hole
from engine.checkers.notation import read_path, write_path
from engine.checkers.rules import Move
from engine.errors import Refusal

_LIKE_A_MOVE = re.compile(r"[^\W\d_]\W*\d|^\W*\w\W*$")


class MoveReader(GameReader[AboutCheckers, CheckersState]):
    topic, slot = AboutCheckers, CHECKERS

    def parse(
        self, request: Request, topic: AboutCheckers, state: CheckersState, text: str
    ) -> Reading:
        how = _("Type a move such as `A1` or `o1-m7`, or a marble's letter to see where it can go.")
        if not _LIKE_A_MOVE.search(text):
            return ParseFailure(how, is_unrelated=True)
        try:
            check_on_turn(request, state)
            return _read_move(state, topic.picked, text.strip(" .!"))
        except Refusal as refusal:
            return ParseFailure(explain(refusal))

    def answer(
        self, topic: AboutCheckers, state: CheckersState, intent: Intent
    ) -> Action | Card | None:
        row = state.row
        match intent:
            case Intent.UNDO | Intent.OOPS if topic.picked >= 0:
                return TapGame(row.id, row.revision)
            case Intent.UNDO:
                return AskUndo(row.id, row.revision)
            case Intent.OOPS:
                return questions.before_undo(state)
            case Intent.HINT:
                return questions.before_hint(state)
        return None


class PracticeReader(DmReader[AboutButtons]):
    topic = AboutButtons

    async def read(self, _request: Request, _topic: AboutButtons, text: str) -> ParseFailure | None:
        return ParseFailure(_use_the_buttons()) if _LIKE_A_MOVE.search(text) else None

    async def respond(self, _request: Request, _topic: AboutButtons, intent: Intent) -> Card | None:
        is_about_board = intent in (Intent.UNDO, Intent.OOPS, Intent.HINT, Intent.STOP)
        return cards.notice(_use_the_buttons()) if is_about_board else None


def _use_the_buttons() -> str:
    return _("That board is played with its buttons.")


def _read_move(state: CheckersState, picked: Hole, text: str) -> ParsedText:
    game, look = state.game, TapGame(state.row.id, state.row.revision)
    marbles = marble_marks(game)
    if text.isdigit() and picked in marbles:  # a letter alone is always a marble, and never a move
        text = f"{marbles[picked]} {text}"
    for hole, letter in marbles.items():
        if text.upper() == letter and game.position.paths_from(hole):
            return ParsedText(replace(look, tap="pick", hole=hole), letter)
    if move := read_taps(game, text, shows_names=state.settings.has_coordinates):
        tap = replace(look, tap="move", hole=move.start, choice=move.end)
        return ParsedText(tap, " ".join(taps_for(game, move)))
    path = read_path(text)
    return ParsedText(TypeMove(state.row.id, write_path(path)), str(Move(path[0], path[-1])))
