"""The cards of a finished game's review and replay."""

from dataclasses import replace
from functools import partial, reduce

from discord import ButtonStyle

from bot.core.i18n import _, decimal, ngettext, number
from bot.features.checkers import labels
from bot.features.checkers.actions import PlayFromHere, StepBetterLine, StepReview, TryAgain
from bot.features.checkers.board import TwoTapBoard, draw_board, is_text, names_holes, side
from bot.features.checkers.review_service import (
    NEGLIGIBLE_COST,
    GameReview,
    JudgedMove,
    is_bots_move,
)
from bot.features.checkers.state import CheckersState, Pick
from bot.ui import cards
from bot.ui.cards import Button, Card, Display, heading, small
from bot.ui.games import match_text
from engine.checkers import mistakes
from engine.checkers.board import Corner
from engine.checkers.game import Game, Turn
from engine.checkers.notation import write_path, write_position
from engine.checkers.rules import Move
from engine.checkers.ruleset import Corners
from engine.checkers.search import Verdict
from render.checkers.lead_chart import lead_png
from render.checkers.looks import LOOKS
from render.checkers.replay import replay_gif
from render.checkers.scene import Scene

_LARGEST_GIF = 9_000_000
"""Bytes. With the list of moves, that is under Discord's 10 MiB."""


def overview(display: Display, review: GameReview) -> Card:
    state, shown = review.state, review.mistakes
    card = Card([cards.text(heading(f"🎓 {_('Review')}"), _players(state))])
    if not is_text(display):
        leads: dict[Corner, list[float]] = {}
        for move in review.moves:
            leads.setdefault(move.turn.player, []).append(move.verdict.played_lead)
        leads |= {player: [] for player in state.game.position.players if player not in leads}
        flagged = [(move.turn.player, move.move_number - 1) for move in shown]
        flagged.sort(key=lambda flag: flag[1])
        alt = _("A chart of each player's lead, in moves, through the game.")
        card += cards.picture("lead.png", lead_png(leads, flagged, labels.lead_chart()), alt)
    if shown:
        summary = ngettext(
            "I found {count} mistake: move {number} cost about {cost} moves.",
            "I found {count} mistakes. Move {number} cost the most: about {cost} moves.",
            len(shown),
            number=shown[0].move_number,
            cost=decimal(shown[0].cost),
        )
    else:
        summary = _("I found no real mistakes.")
    return card + cards.notice(summary, *navigation(review, 0)[1:])


def replay(state: CheckersState) -> Card:
    game = state.game
    if game.outcome:  # use the stored ranks, which put anyone who left last
        ranks = {seat.number: seat.rank or len(state.row.seats) for seat in state.row.seats}
        game = replace(game, outcome=game.outcome._replace(ranks=ranks))
    moves = (
        f"{game.move_number(number):>4}  {labels.colour(turn.player):<6}  {write_path(turn.path)}\n"
        for number, turn in enumerate(game.turns, start=1)
    )
    start = game.turns[0].before
    rules = [f"{rule}\n" for rule in labels.house_rules(replace(start.rules, corners=Corners.OPEN))]
    header = _(
        "Corners: {corners}\nStart: {position}\n\n",
        corners=_(labels.CORNERS[start.rules.corners]),
        position=write_position(start),
    )
    alt = ngettext(
        "An animation of the game's {count} move.",
        "An animation of the game's {count} moves.",
        game.length,
    )
    return (
        Card([cards.text(heading(f"🎞️ {_('Replay')}"), _players(state))])
        + cards.picture("replay.gif", replay_gif(game, _LARGEST_GIF, labels.replay()), alt)
        + cards.download("moves.txt", "".join([*rules, header, *moves]).encode())
    )


def _players(state: CheckersState) -> str:
    return "\n".join(
        f"{LOOKS[seat.number].emoji} {LOOKS[seat.number].symbol} {match_text.name(state.row, seat)}"
        for seat in state.row.seats
    )


def step(display: Display, review: GameReview, move: JudgedMove) -> Card:
    """Make the card for one move. Text of varying length comes last, so the buttons stay put."""
    state, turn, better = review.state, move.turn, move.verdict.best
    title = _("Move {number} of {total}", number=move.move_number, total=state.game.length)
    seat = state.seat(turn.player)
    name = match_text.name(state.row, seat)
    if seat.user_id is not None and is_bots_move(state, move.number - 1):
        name = _("Bot for {name}", name=name)
    top = cards.text(
        heading(f"🎓 {title}"),
        f"{side(display, turn.player)} {name} {_written(display, turn.move)}",
        small(_lead(turn, move.verdict)),
    )
    has_better = move.cost > NEGLIGIBLE_COST
    board = draw_board(display, _scene(review, turn, better if has_better else None))
    buttons = [_play_from_here(review, move)]
    if move in review.mistakes:
        cost = _("That cost about {cost} moves. A better move is marked.", cost=decimal(move.cost))
        remark = f"⚠️ {cost} {_written(display, better)}\n{_reason(move)}"
        line = StepBetterLine(state.row.id, move.number, 1).button(_("What happens next"))
        buttons = [_try_again_button(review, move), line, *buttons]
    elif has_better:
        remark = f"{_('I would have played the marked move.')} {_written(display, better)}"
    else:
        remark = "✅ " + _("I found nothing much better.")
    paging = Card(cards.rows(navigation(review, move.number)))
    return Card([top]) + board + paging + cards.notice(remark.strip(), *buttons)


def better_line(display: Display, review: GameReview, mistake: JudgedMove, ply: int) -> Card:
    """Make the card for one move of the better line: the move itself, a reply, or the next."""
    turn = reduce(Game.play, mistake.line[:ply], review.game_before(mistake)).turns[-1]
    title = heading("💡 " + _("Instead of move {number}", number=mistake.move_number))
    place = _("Move {number} of {total}", number=ply, total=len(mistake.line))
    top = cards.text(title, f"{side(display, turn.player)} {place} {_written(display, turn.move)}")
    go = partial(StepBetterLine, review.state.row.id, mistake.number)
    buttons = [
        go(ply - 1).button(_("Previous"), disabled=ply == 1),
        go(ply + 1).button(_("Next"), ButtonStyle.primary, disabled=ply == len(mistake.line)),
        _back_to_review(review, mistake),
    ]
    return Card([top]) + draw_board(display, _scene(review, turn)) + Card(cards.rows(buttons))


def _play_from_here(review: GameReview, move: JudgedMove) -> Button:
    return PlayFromHere(review.state.row.id, move.number).button(_("Play from here"))


def navigation(review: GameReview, at: int) -> list[Button]:
    go = partial(StepReview, review.state.row.id, at)
    return [
        go("previous").button(_("Previous"), disabled=not at),
        go("next").button(_("Next"), disabled=at == len(review.moves)),
        _next_mistake(review, at),
    ]


def _try_again_button(review: GameReview, mistake: JudgedMove) -> Button:
    return TryAgain(review.state.row.id, mistake.number).button(_("Try again"))


def try_again(display: Display, review: GameReview, mistake: JudgedMove, pick: Pick | None) -> Card:
    game = review.game_before(mistake)
    task = _("Find a better move than the one that was played.")
    top = cards.text(_retry_title(mistake), task, small(_("This won't change the result.")))
    scene = Scene(game.position, game.turns[-1:], viewpoint=review.viewpoint)
    board = TwoTapBoard(display, game, TryAgain(review.state.row.id, mistake.number), pick)
    others = [_back_to_review(review, mistake), _play_from_here(review, mistake)]
    return Card([top]) + board.practice_card(scene, others)


def tried(
    display: Display, review: GameReview, mistake: JudgedMove, move: Move, verdict: Verdict
) -> Card:
    before = mistake.turn.before
    turn = Turn(before, before.checked_path(move))
    top = cards.text(
        _retry_title(mistake),
        f"{side(display, turn.player)} {_written(display, move)}",
        small(_lead(turn, verdict)),
    )
    buttons = [
        _try_again_button(review, mistake),
        _next_mistake(review, mistake.number),
        _back_to_review(review, mistake),
    ]
    board = draw_board(display, _scene(review, turn))
    return Card([top]) + board + cards.notice(_comparison(mistake, move, verdict), *buttons)


def _comparison(mistake: JudgedMove, move: Move, verdict: Verdict) -> str:
    cost = verdict.cost
    if move == mistake.turn.move:
        return _("That is the move that was played.")
    if cost <= NEGLIGIBLE_COST:
        return "✅ " + _("Best move! It saves about {saved} moves.", saved=decimal(mistake.cost))
    if abs(cost - mistake.cost) <= NEGLIGIBLE_COST:
        return _("That's about the same as the move that was played.")
    costs = {"cost": decimal(cost), "before": decimal(mistake.cost)}
    if cost < mistake.cost:
        return "👍 " + _("Better: it costs about {cost} moves instead of {before}.", **costs)
    return "👎 " + _("Worse: it costs about {cost} moves instead of {before}.", **costs)


def _written(display: Display, move: Move) -> str:
    return f"`{move}`" if names_holes(display) else ""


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


def _retry_title(mistake: JudgedMove) -> str:
    return heading("🔁 " + _("Retry move {number}", number=mistake.move_number))


def _next_mistake(review: GameReview, at: int) -> Button:
    action = StepReview(review.state.row.id, at, "mistake")
    return action.button(
        _("Next mistake"), ButtonStyle.primary, disabled=not review.mistake_after(at)
    )


def _back_to_review(review: GameReview, mistake: JudgedMove) -> Button:
    return StepReview(review.state.row.id, mistake.number, "here").button(_("Review"))


def _reason(mistake: JudgedMove) -> str:
    match mistakes.reason_for(mistake.turn.before, mistake.turn.move, mistake.verdict.best):
        case mistakes.MissedChain(steps):
            return ngettext(
                "It missed a longer chain, which gains {count} step.",
                "It missed a longer chain, which gains {count} steps.",
                steps,
            )
        case mistakes.GaveLadder(rival, _move, steps):
            return ngettext(
                "It gave {colour} a ladder of {count} step.",
                "It gave {colour} a ladder of {count} steps.",
                steps,
                colour=labels.colour(rival),
            )
        case mistakes.BrokeLadder(_move, steps):
            return ngettext(
                "It broke up the player's own ladder of {count} step.",
                "It broke up the player's own ladder of {count} steps.",
                steps,
            )
        case mistakes.Stranded(_hole, steps):
            return ngettext(
                "It left the last marble stranded, {count} step behind the rest.",
                "It left the last marble stranded, {count} steps behind the rest.",
                steps,
            )
        case mistakes.MissedBlock(rival, steps):
            return ngettext(
                "The better move blocks {colour}'s chain of {count} step.",
                "The better move blocks {colour}'s chain of {count} steps.",
                steps,
                colour=labels.colour(rival),
            )
        case mistakes.MissedSetUp(steps):
            return ngettext(
                "The better move sets up a chain of {count} step for the next turn.",
                "The better move sets up a chain of {count} steps for the next turn.",
                steps,
            )
        case mistakes.GainedNothing():
            return _("It got no closer to the goal, but the better move does.")
        case mistakes.RanAhead():
            return _("It moved a front marble when one further back needed to catch up.")
    return ""
