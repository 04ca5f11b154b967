"""What `/help` says of Bulls and Cows."""

from discord import ButtonStyle

from bot.core.i18n import _
from bot.features.bulls.defaults import word_language
from bot.features.bulls.shared.actions import StartShared
from bot.features.bulls.views.clues import clue_line
from bot.ui import cards
from bot.ui.cards import Button, Card, Item, heading, small
from engine.bulls.codes import Clue, Mode, Variant, score


def panels() -> Card:
    return Card([_guessing(), _solver()])


def start_button() -> Button:
    variant = Variant(Mode.WORDS, language=word_language())
    return StartShared.of(variant).button(_("Guess a word"), ButtonStyle.primary)


def _guessing() -> Item:
    words = cards.text(
        heading(f"🐂 {_('Bulls and Cows')}"),
        _(
            "Find my secret. A **bull** is a right digit or letter in the right place, and a "
            "**cow** is a right one in the wrong place. If the secret is `4271`:"
        ),
        clue_line(Variant(), Clue("1234", score("4271", "1234"))),
        small(_("The 2 is the bull. The 1 and the 4 are cows.")),
        _(
            "`/guess 1234` or `/guess lamp` starts a game, and the whole channel can join in. "
            "`/bulls duel` is one against one, `/bulls race` is for a crowd, and `/daily` is the "
            "same puzzle for everybody."
        ),
        cards.subcommands("bulls", "new", "host", "show", "hint", "review", "giveup"),
    )
    buttons = [
        StartShared.of(Variant(Mode.DIGITS)).button(_("Guess a number"), ButtonStyle.primary),
        start_button(),
        StartShared.of(Variant(Mode.COLOURS)).button(_("Guess colours"), ButtonStyle.primary),
    ]
    return cards.panel(cards.BLUE, words, *cards.rows(buttons))


def _solver() -> Item:
    words = cards.text(
        heading(f"🔎 {_('Try to stump me')}"),
        _(
            "DM me a word or a number, 3 to 6 letters or digits long, and watch me work it out. "
            "`/solve` does the same anywhere, for your eyes only. Give it no secret, and you keep "
            "yours in your head while I guess."
        ),
    )
    return cards.panel(cards.GOLD, words)
