"""Why a move was a mistake, in words."""

from bot.core.i18n import _, ngettext
from bot.features.checkers.board import labels
from bot.features.checkers.review.state import Judged
from engine.checkers import mistakes
from engine.errors import N_

_WITHOUT_FIGURES = {
    mistakes.GainedNothing: N_("It came no nearer to the goal, and the better move does."),
    mistakes.RanAhead: N_(
        "It moved a marble that was ahead, when one further back needed the move."
    ),
    mistakes.Strayed: N_("It headed for the side. The chains are in the middle."),
}


def why(mistake: Judged) -> str:
    match mistake.reason:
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
                "It broke its own side's ladder of {count} step.",
                "It broke its own side's ladder of {count} steps.",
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
        case other:
            return _(_WITHOUT_FIGURES[type(other)]) if other else ""
