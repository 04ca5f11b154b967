"""A review's single moves, and having another go at a mistake."""

from functools import partial

from discord import ButtonStyle

from bot.core.i18n import _, decimal, ngettext, number
from bot.features.checkers.board import labels
from bot.features.checkers.board.drawing import draw_board, side
from bot.features.checkers.board.taps import Pick
from bot.features.checkers.board.two_taps import TwoTapBoard
from bot.features.checkers.review.actions import StepReview, TryAgain
from bot.features.checkers.review.state import NEGLIGIBLE_COST, GameReview, Judged, cost_of
from bot.ui import cards
from bot.ui.cards import Button, Card, heading, small
from bot.ui.display import Display
from bot.ui.games import match_text
from engine.checkers.board import NAMES
from engine.checkers.game import Turn
from engine.checkers.mistakes import BrokeLadder, GaveLadder, MissedChain, Stranded
from engine.checkers.rules import Move
from engine.checkers.search import Verdict
from render.checkers.scene import Scene


def step(display: Display, review: GameReview, move: Judged) -> Card:
    """One move of a review. Words that vary in length come last, so the buttons stay put."""
    state, turn, better = review.state, move.turn, move.verdict.best
    title = _("Move {number} of {total}", number=move.number, total=len(review.moves))
    name = match_text.name(state.row, state.seat(turn.player))
    top = cards.text(
        heading(f"🎓 {title}"),
        f"{side(display, turn.player)} {name} `{turn.move}`",
        small(_lead(turn, move.verdict)),
    )
    has_better = move.cost > NEGLIGIBLE_COST
    board = draw_board(display, _scene(review, turn, better if has_better else None))
    buttons = [StepReview(state.row.id, move.number, "overview").button(_("Overview"))]
    if move.is_mistake:
        remark = f"⚠️ {_cost(move)}\n{why(move)}"
        buttons.insert(0, try_again_button(review, move))
    elif has_better:
        remark = _("A little better was `{better}`.", better=str(better))
    else:
        remark = "✅ " + _("I found nothing better.")
    ways = Card(cards.rows(navigation(review, move.number)))
    return Card([top]) + board + ways + cards.notice(remark, *buttons)


def navigation(review: GameReview, at: int) -> list[Button]:
    go = partial(StepReview, review.state.row.id, at)
    return [
        go("previous").button(_("Previous"), disabled=not at),
        go("next").button(_("Next"), ButtonStyle.primary, disabled=at == len(review.moves)),
        _next_mistake(review, at),
    ]


def try_again_button(review: GameReview, mistake: Judged) -> Button:
    return TryAgain(review.state.row.id, mistake.number).button(_("Try again"), ButtonStyle.success)


def why(mistake: Judged) -> str:
    match mistake.reason:
        case MissedChain(steps):
            return ngettext(
                "It missed a longer chain, which gains {count} step.",
                "It missed a longer chain, which gains {count} steps.",
                steps,
            )
        case GaveLadder(rival, move, steps):
            return ngettext(
                "It gave {colour} a ladder of {count} step: `{move}`.",
                "It gave {colour} a ladder of {count} steps: `{move}`.",
                steps,
                colour=labels.colour(rival),
                move=str(move),
            )
        case BrokeLadder(move, steps):
            return ngettext(
                "It broke its own side's ladder of {count} step: `{move}`.",
                "It broke its own side's ladder of {count} steps: `{move}`.",
                steps,
                move=str(move),
            )
        case Stranded(hole, steps):
            return ngettext(
                "It left the marble on {hole} stranded, {count} step behind the rest.",
                "It left the marble on {hole} stranded, {count} steps behind the rest.",
                steps,
                hole=NAMES[hole],
            )
    line = mistake.line or [mistake.verdict.best]
    return _("The engine's line: {moves}", moves=" ".join(f"`{move}`" for move in line))


def try_again(display: Display, review: GameReview, mistake: Judged, pick: Pick | None) -> Card:
    game = review.game_before(mistake)
    task = _("Find a better move than `{played}`.", played=str(mistake.turn.move))
    top = cards.text(_retry_title(mistake), task, small(_("This changes no result.")))
    scene = Scene(game.position, game.turns[-1:], viewpoint=review.viewpoint)
    board = TwoTapBoard(display, game, TryAgain(review.state.row.id, mistake.number), pick)
    return Card([top]) + board.practice_card(scene, [_back_to_review(review, mistake)])


def tried(
    display: Display, review: GameReview, mistake: Judged, move: Move, verdict: Verdict
) -> Card:
    before = mistake.turn.before
    turn = Turn(before, before.checked_path(move))
    top = cards.text(
        _retry_title(mistake),
        f"{side(display, turn.player)} `{move}`",
        small(_lead(turn, verdict)),
    )
    buttons = [
        try_again_button(review, mistake),
        _next_mistake(review, mistake.number),
        _back_to_review(review, mistake),
    ]
    board = draw_board(display, _scene(review, turn))
    return Card([top]) + board + cards.notice(_comparison(mistake, move, verdict), *buttons)


def _comparison(mistake: Judged, move: Move, verdict: Verdict) -> str:
    played, cost = str(mistake.turn.move), cost_of(verdict)
    if move == mistake.turn.move:
        return _("That is the move that was played.")
    if cost <= NEGLIGIBLE_COST:
        return "✅ " + _(
            "I found nothing better. It saves about {saved} moves on `{played}`.",
            saved=decimal(mistake.cost),
            played=played,
        )
    if abs(cost - mistake.cost) <= NEGLIGIBLE_COST:
        return _("That is about as costly as `{played}`.", played=played)
    costs = {"played": played, "cost": decimal(cost), "before": decimal(mistake.cost)}
    if cost < mistake.cost:
        return "👍 " + _(
            "Better: it costs about {cost} moves, where `{played}` cost {before}.", **costs
        )
    return "👎 " + _("Worse: it costs about {cost} moves, where `{played}` cost {before}.", **costs)


def _cost(mistake: Judged) -> str:
    return _(
        "That cost about {cost} moves. Better was `{better}`.",
        cost=decimal(mistake.cost),
        better=str(mistake.verdict.best),
    )


def _lead(turn: Turn, verdict: Verdict) -> str:
    if len(turn.before.players) == 1:
        return _("Moves still needed: {moves}", moves=decimal(abs(verdict.played_lead)))
    lead = number(round(verdict.played_lead, 1) or 0, "+0.0;−0.0")
    return _("{colour}'s lead, in moves: {lead}", colour=labels.colour(turn.player), lead=lead)


def _scene(review: GameReview, turn: Turn, better: Move | None = None) -> Scene:
    return Scene(
        turn.before.after(turn.move),
        [turn],
        suggestion=turn.before.checked_path(better) if better else (),
        viewpoint=review.viewpoint,
        is_over=True,
    )


def _retry_title(mistake: Judged) -> str:
    return heading("🔁 " + _("Move {number} again", number=mistake.number))


def _next_mistake(review: GameReview, at: int) -> Button:
    action = StepReview(review.state.row.id, at, "mistake")
    return action.button(_("Next mistake"), disabled=not review.mistake_after(at))


def _back_to_review(review: GameReview, mistake: Judged) -> Button:
    return StepReview(review.state.row.id, mistake.number, "here").button(_("Review"))
