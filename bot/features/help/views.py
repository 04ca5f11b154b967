"""The answer to `/help`."""

from discord import ButtonStyle

from bot.features.bulls.views.clues import clue_line
from bot.ui import cards
from bot.ui.actions import StartBulls, StartCheckers
from bot.ui.cards import Card
from engine.bulls.codes import Clue, Mode, score
from engine.checkers.levels import Level
from engine.checkers.rules import Corners


def guide(level: Level) -> Card:
    bulls = cards.text(
        "### 🐂 Bulls and Cows",
        "Find my secret. A **bull** is a right digit or letter in the right place, and a **cow** "
        "is a right one in the wrong place. If the secret is `4271`:",
        clue_line(1, Clue("1234", score("4271", "1234"))),
        "-# The 2 is the bull. The 1 and the 4 are cows.",
        "`/guess 1234` or `/guess lamp` starts a game, and the whole channel can join in. "
        "`/bulls duel` is one against one, and `/daily` is the same puzzle for everybody.",
        "-# Also `/bulls new`, `show`, `hint`, `review` and `giveup`",
    )
    solver = cards.text(
        "### 🔎 Try to stump me",
        "DM me a word or a number, 3 to 6 letters or digits long, and watch me work it out. "
        "`/solve` does the same anywhere, for your eyes only. Give it no secret, and you keep "
        "yours in your head while I guess.",
    )
    checkers = cards.text(
        "### ⭐ Chinese checkers",
        "Get your ten marbles to the far corner first. A marble steps to a hole beside it, or "
        "hops over any neighbour into the empty hole behind, and may keep hopping.",
        "`/checkers play` sets up the board. Tap a marble's letter, then a yellow hole. "
        "Or type it: `/checkers move o1-m7` hops from row o, hole 1, to row m, hole 7. "
        "Name an `opponent` to play a friend, or ask for up to six `players`.",
        "-# Also `/checkers show`, `hint`, `undo`, `review`, `replay` and `resign`",
    )
    play_bulls = [
        StartBulls(mode, 4, False).button(f"Guess {what}", ButtonStyle.primary)
        for mode, what in ((Mode.DIGITS, "a number"), (Mode.WORDS, "a word"))
    ]
    play_checkers = StartCheckers(level, Corners.OPEN, True)
    return Card(
        [
            cards.panel(cards.BLUE, bulls, *cards.rows(play_bulls)),
            cards.panel(cards.GOLD, solver),
            cards.panel(
                cards.GREEN,
                checkers,
                *cards.rows([play_checkers.button("Play checkers", ButtonStyle.primary)]),
            ),
            cards.text(
                "-# `/stop` frees a channel · `/stats` · `/leaderboard` · `/settings` · `/privacy`"
            ),
        ]
    )
