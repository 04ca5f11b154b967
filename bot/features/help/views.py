"""The answer to `/help`."""

from discord import ButtonStyle

from bot.core.i18n import _
from bot.core.server_settings import word_language
from bot.features.bulls.actions import StartBulls
from bot.features.bulls.views.clues import clue_line
from bot.features.checkers.actions import StartCheckers
from bot.ui import cards
from bot.ui.cards import Card, Item, heading, small
from engine.bulls.codes import Clue, Mode, Variant, score
from render.checkers.long_jump import long_jump_png


def guide(*, is_manager: bool = False) -> Card:
    commands = ["games", "stats", "leaderboard", "preferences", *["settings"] * is_manager]
    others = " · ".join(
        [_("`/stop` frees a channel"), *(f"`/{name}`" for name in commands), "`/privacy export`"]
    )
    return Card([_bulls(), _solver(), _checkers(), cards.text(small(others))])


def long_jumps() -> Card:
    rule = _(
        "**House rules** are options of `/checkers play`. With long `jumps`, a marble may hop over "
        "a distant one, and lands as far beyond it:"
    )
    alt = _("Marbles hop over others that are 1, 3 and 6 holes away, and land as far beyond them.")
    return cards.notice(rule) + cards.picture("long-jump.png", long_jump_png(), alt)


def _bulls() -> Item:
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
        _commands("bulls", "new", "host", "show", "hint", "review", "giveup"),
    )
    buttons = [
        StartBulls(Mode.DIGITS, 4, False).button(_("Guess a number"), ButtonStyle.primary),
        StartBulls(Mode.WORDS, 4, False, language=word_language()).button(
            _("Guess a word"), ButtonStyle.primary
        ),
        StartBulls(Mode.COLOURS, 4, True).button(_("Guess colours"), ButtonStyle.primary),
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


def _checkers() -> Item:
    words = cards.text(
        heading(f"⭐ {_('Chinese checkers')}"),
        _(
            "Get your ten marbles to the far corner first. A marble steps to a hole beside it, or "
            "hops over any neighbour into the empty hole behind, and may keep hopping."
        ),
        _(
            "`/checkers play` sets up the board. Tap a marble's letter, then a yellow hole. "
            "Or type it: `/checkers move o1-m7` hops from row o, hole 1, to row m, hole 7. "
            "Name an `opponent` to play a friend, or ask for up to six `players`."
        ),
        _commands("checkers", "learn", "puzzle", "show", "review", "replay"),
    )
    play = StartCheckers("", "", first=True).button(_("Play checkers"), ButtonStyle.primary)
    return cards.panel(cards.GREEN, words, *cards.rows([play]))


def _commands(group: str, *names: str) -> str:
    return small(" · ".join(f"`/{group} {name}`" for name in names))
