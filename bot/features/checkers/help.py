"""The `/help` pages for Chinese checkers."""

from discord import ButtonStyle

from bot.core.i18n import _
from bot.core.servers import ServerSettings
from bot.features.checkers.actions import NewPuzzle, PlayCheckers, StartLesson
from bot.features.checkers.setup import new_draft
from bot.ui import cards
from bot.ui.actions import ShowHelp
from bot.ui.cards import Button, Card, Item
from bot.ui.feature import Help, HelpEntry, HelpTopic
from engine.errors import N_
from render.checkers.long_jump import long_jump_png

_SUBCOMMANDS = (
    *("play", "move", "show", "hint", "undo", "resign"),
    *("learn", "puzzle", "review", "replay"),
)


def _rules(settings: ServerSettings) -> list[Item]:
    words = cards.text(
        _(
            "Get your ten marbles to the far corner first. A marble steps to a hole beside it, or "
            "hops over any neighbour into the empty hole behind, and may keep hopping. Marbles you "
            "leave at the start help fill your opponent's goal."
        ),
        _(
            "Tap a marble's letter, then a yellow hole. "
            "A green button makes one of the longest moves in one tap."
        ),
    )
    games = [PlayCheckers().button(_("Play checkers"), ButtonStyle.primary), _options(settings)]
    practice = [StartLesson(1).button(_("Learn")), NewPuzzle().button(_("Puzzle"))]
    return [words, *cards.rows(games), *cards.rows(practice)]


def _house_rules(settings: ServerSettings) -> list[Item]:
    words = cards.text(
        _("**Marbles:** one or two players can have 15 each."),
        _("**Finish:** three or more can play until everyone finishes."),
        _("**Side corners:** they can be closed, or only for hopping through."),
        _("**Long jumps:** hop over a distant marble, landing the same distance beyond it."),
    )
    return [words, *cards.rows([_options(settings)])]


def _long_jumps() -> Card:
    alt = _("Marbles hop over others that are 1, 3 and 6 holes away, and land as far beyond them.")
    return cards.picture("long-jump.png", long_jump_png(), alt)


def _options(settings: ServerSettings) -> Button:
    return new_draft(settings, with_friends=False).button(_("Level and rules"))


HELP = Help(
    topics=[
        HelpTopic(
            "checkers",
            "⭐",
            N_("Chinese checkers"),
            _rules,
            commands=[f"checkers {name}" for name in _SUBCOMMANDS],
            typed_as=[N_("Checkers"), N_("Chinese checkers")],
        ),
        HelpTopic("house-rules", "🏠", N_("House rules"), _house_rules, illustration=_long_jumps),
    ],
    first_screen=[
        HelpEntry(
            "⭐",
            N_("Play **Chinese checkers** against me, at your own level."),
            N_("Checkers"),
            ShowHelp("checkers"),
        )
    ],
    with_friends=[
        HelpEntry(
            "⭐", N_("Play one friend, or start a game for up to six."), N_("Checkers"), new_draft
        )
    ],
)
