"""What `/help` says of Chinese checkers."""

from discord import ButtonStyle

from bot.core.i18n import _
from bot.features.checkers.game.actions import PlayCheckers
from bot.ui import cards
from bot.ui.cards import Button, Card, heading
from render.checkers.long_jump import long_jump_png


def start_button() -> Button:
    return PlayCheckers().button(_("Play checkers"), ButtonStyle.primary)


def panels() -> Card:
    words = cards.text(
        heading(f"⭐ {_('Chinese checkers')}"),
        _(
            "Get your ten marbles to the far corner first. A marble steps to a hole beside it, or "
            "hops over any neighbour into the empty hole behind, and may keep hopping. "
            "Marbles that you leave at home count towards your rival's goal."
        ),
        _(
            "`/checkers play` sets up the board. Tap a marble's letter, then a yellow hole. "
            "A green button makes one of the longest moves in one tap. "
            "Name an `opponent` to play a friend, or ask for up to six `players`."
        ),
        cards.subcommands("checkers", "learn", "puzzle", "show", "review", "replay"),
    )
    return Card([cards.panel(cards.GREEN, words, *cards.rows([start_button()]))])


def long_jumps() -> Card:
    rule = _(
        "**House rules** are options of `/checkers play`. With long `jumps`, a marble may hop over "
        "a distant one, and lands as far beyond it:"
    )
    alt = _("Marbles hop over others that are 1, 3 and 6 holes away, and land as far beyond them.")
    return cards.notice(rule) + cards.picture("long-jump.png", long_jump_png(), alt)
