"""The `/help` pages for Bulls and Cows."""

from functools import partial

from discord import ButtonStyle

from bot.core.i18n import _
from bot.core.servers import ServerSettings
from bot.features.bulls.actions import AskForSecret
from bot.features.bulls.clues import clue_line
from bot.features.bulls.options import requested_variant
from bot.features.bulls.setup import GuessingGame, new_draft
from bot.features.bulls.shared_card import HostSecret, StartShared
from bot.features.bulls.solver import introduction
from bot.ui import cards
from bot.ui.actions import ShowHelp
from bot.ui.cards import Item, small
from bot.ui.feature import Help, HelpEntry, HelpTopic
from engine.bulls.codes import Clue, Mode, Variant, score
from engine.errors import N_

_MODES = {
    Mode.DIGITS: N_("Guess a number"),
    Mode.WORDS: N_("Guess a word"),
    Mode.COLOURS: N_("Guess colours"),
}
_SUBCOMMANDS = ("new", "duel", "race", "host", "show", "hint", "review", "giveup")


def _guessing(settings: ServerSettings) -> list[Item]:
    words = cards.text(
        _(
            "Find my secret. A **bull** is a right digit or letter in the right place, and a "
            "**cow** is a right one in the wrong place. If the secret is `4271`:"
        ),
        clue_line(Variant(), Clue("1234", score("4271", "1234"))),
        small(_("The 2 is the bull. The 1 and the 4 are cows.")),
        _("`/guess 1234` or `/guess lamp` starts a game, and the whole channel can join in."),
        small(_("In a server, you can also mention me with a guess.")),
    )
    starts = [
        StartShared(requested_variant(settings, mode)).button(_(label), ButtonStyle.primary)
        for mode, label in _MODES.items()
    ]
    others = [
        new_draft(GuessingGame.SHARED, settings).button(_("More options")),
        new_draft(GuessingGame.BOT_DUEL, settings).button(_("Duel the bot")),
        ShowHelp("solver").button(_("Try to stump me")),
    ]
    return [words, *cards.rows(starts), *cards.rows(others)]


def _solver(settings: ServerSettings) -> list[Item]:
    words = cards.text(
        _(
            "DM me a word or a number of 3 to 12 letters or digits, and watch me work it out. "
            "`/solve` does the same privately in any channel. Or keep the secret in your head, and "
            "answer my guesses."
        ),
        _("Stuck in a game elsewhere? Send me its clues, like `1234 +1 -2, 5678 +0 -1`."),
    )
    buttons = [
        new_draft(GuessingGame.HEAD_SOLVE, settings).button(
            _("Keep it in my head"), ButtonStyle.primary
        ),
        AskForSecret().button(_("Type a secret")),
    ]
    return [words, *cards.rows(buttons)]


HELP = Help(
    topics=[
        HelpTopic(
            "bulls",
            "🐂",
            N_("Bulls and Cows"),
            _guessing,
            commands=["guess", *(f"bulls {name}" for name in _SUBCOMMANDS)],
        ),
        HelpTopic(
            "solver", "🔎", N_("Try to stump me"), _solver, commands=["solve"], invites_secret=True
        ),
    ],
    first_screen=[
        HelpEntry(
            "🐂",
            N_("**Guess** my secret number, word or colours, or let me guess yours."),
            N_("Guessing"),
            ShowHelp("bulls"),
        )
    ],
    with_friends=[
        HelpEntry(
            "⚔️",
            N_("Set a secret each, and take turns to find the other's."),
            N_("Duel"),
            partial(new_draft, GuessingGame.DUEL),
        ),
        HelpEntry(
            "🏁",
            N_("Up to 25 people guess the same secret. Fewest guesses wins."),
            N_("Race"),
            partial(new_draft, GuessingGame.RACE),
        ),
        HelpEntry(
            "🐂",
            N_("You set a secret, and the whole channel guesses it."),
            N_("Host"),
            HostSecret(),
        ),
    ],
    introduction=introduction,
)
