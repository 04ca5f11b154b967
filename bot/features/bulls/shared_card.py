"""The card of a shared game: its guesses and target, and how the round went."""

from itertools import groupby
from sqlite3 import Connection
from typing import Literal

from discord import ButtonStyle

from bot.core.i18n import _, ngettext, number
from bot.core.markup import person
from bot.features.bulls import clues
from bot.features.bulls.actions import AboutGuessing, OpenNotes, ReviewGuesses, TakeHint
from bot.features.bulls.clues import clue_line, code, describe, solved_in
from bot.features.bulls.inputs import guess_button
from bot.features.bulls.notes_service import NO_NOTES
from bot.features.bulls.options import example, word_language
from bot.features.bulls.shared_service import SECRETS_FOUND, Run, SharedGame, SharedGameService
from bot.games import stats
from bot.games.state import Ending
from bot.games.stats import StatsSection, Subject
from bot.ui import cards
from bot.ui.actions import Action, GameId
from bot.ui.cards import NOTHING, Button, Card, Display, Field, Form, heading, small
from bot.ui.games.view import GameView
from engine.bulls.codes import Mode, Variant
from engine.bulls.colours import PEGS, peg_text
from engine.bulls.languages import Language
from engine.errors import N_


class StartShared(Action, tag="bulls"):
    variant: Variant
    replacing: GameId = 0


class HostSecret(Action, tag="hosted"):
    mode: Mode | Literal[""] = ""
    language: Language | Literal[""] = ""
    """Blank, like `mode`, unless it was chosen. The secret then determines it."""


_MAX_ROWS, _ROWS_ON_THE_LAST_CARD = 25, 3
_MAX_FINDERS = 5


class SharedGameView(GameView[SharedGame]):
    emoji = "🐂"
    title = N_("Bulls and Cows")
    review = ReviewGuesses

    def card(self, display: Display, state: SharedGame) -> Card:
        row, variant = state.row, state.settings.variant
        below = _summary(state) if row.ending else _status(state)
        items = cards.sections(self._heading(state), _rows(state), below)
        if row.help_taken_by:
            takers = _("Hint taken by {names}", names=sorted(map(row.name, row.help_taken_by)))
            items.append(cards.text(small(f"💡 {takers}")))
        if not row.ending and (state.settings.in_typing_channel or not row.is_public):
            items.append(cards.text(small(_("Type your guesses here as ordinary messages."))))
        if not row.ending:
            buttons = [guess_button(row.id), OpenNotes(row.id).button(_("Notes"))]
            if len(state.guesses) >= state.target:
                buttons.append(TakeHint(row.id).button(_("Hint")))
        else:
            review = ReviewGuesses(row.id).button(_("Review"), disabled=not state.guesses)
            buttons = [play_again(variant), review]
        colour = {None: cards.BLUE, Ending.WON: cards.GREEN}.get(row.ending, cards.GREY)
        return Card([cards.panel(colour, *items, *cards.rows(buttons))])

    def summary(self, state: SharedGame) -> str:
        guesses = ngettext("{count} guess", "{count} guesses", len(state.guesses))
        return f"{describe(state.settings.variant)} · {guesses}"

    def collapsed(self, state: SharedGame, revision: int) -> Card:
        if (shown := min(revision, len(state.guesses))) > 0:  # each guess is a revision
            return cards.notice(
                clue_line(state.settings.variant, state.clue(state.guesses[shown - 1]))
            )
        return cards.notice(small(f"{self.name}: {describe(state.settings.variant)}"))

    def topic(self, state: SharedGame) -> Action:
        return AboutGuessing(state.row.id)

    def stop_question(self, state: SharedGame, user_id: int) -> str:
        return _("End this game and show the secret?")

    def _heading(self, game: SharedGame) -> list[str]:
        row, variant = game.row, game.settings.variant
        title, secret = heading(self.name), code(variant, game.settings.secret)
        if row.ending is Ending.WON:
            found = (
                N_("{name} found {secret}, with a hint.")
                if row.was_helped
                else N_("{name} found {secret}.")
            )
            return [
                heading(f"{'🎯' if game.is_on_target else '✅'} {solved_in(len(game.guesses))}"),
                _(found, name=row.name(game.guesses[-1].user_id), secret=secret),
            ]
        if row.ending is Ending.EXPIRED:
            return [title, _("Nobody played for a day. The secret was {secret}.", secret=secret)]
        if row.ending:
            return [title, _("Game over. The secret was {secret}.", secret=secret)]
        whose = (
            N_("{host}'s secret: {description}.") if game.host else N_("My secret: {description}.")
        )
        lines = [title, _(whose, host=row.name(row.started_by), description=describe(variant))]
        lines += clues.meaning(variant.mode)
        if not game.guesses and game.host:  # an example might be their secret
            lines.append(_("Start with `/guess`, or the button."))
        elif not game.guesses:
            lines.append(
                _("Start with `/guess {example}`, or the button.", example=example(variant))
            )
        return lines


def every_guess(game: SharedGame) -> Card:
    """Return a file to go under a history that is too long to show in full."""
    if len(game.guesses) <= _rows_shown(game):
        return NOTHING
    return cards.download("guesses.txt", clues.clue_file(game.clues))


def host_form(action: HostSecret) -> Form:
    word = example(Variant(Mode.WORDS, language=word_language(action.language)))
    fields = {
        Mode.DIGITS: Field(_("3 to 6 digits"), "4271"),
        Mode.WORDS: Field(_("A word of 4 to 6 letters"), word),
        Mode.COLOURS: Field(_("4 or 5 pegs, by number or colour"), "1145"),
        "": Field(_("A word, or 3 to 6 digits"), word),
    }
    pegs = peg_text("".join(PEGS)) if action.mode == Mode.COLOURS else ""
    return Form(action, _("Your secret"), [fields[action.mode]], pegs)


def confirm_replace(game: SharedGame, start: Action) -> Card:
    return cards.confirmation(
        ngettext(
            "The game here already has {count} guess. End it and start another?",
            "The game here already has {count} guesses. End it and start another?",
            len(game.guesses),
        ),
        start,
    )


def play_again(variant: Variant) -> Button:
    return StartShared(variant).button(_("Play again"), ButtonStyle.success)


def _rows(game: SharedGame) -> list[str]:
    """Format the latest guesses, naming the player beside the first of each of their runs."""
    row, variant = game.row, game.settings.variant
    hidden = max(0, len(game.guesses) - _rows_shown(game))
    lines, notes = [], NO_NOTES if row.ending else game.settings.notes
    if hidden and row.ending:
        lines.append(small(clues.earlier(hidden)))
    elif hidden:
        lines.append(small(f"{clues.earlier(hidden)} · {_('`/bulls show` has them all')}"))
    for user_id, run in groupby(game.guesses[hidden:], key=lambda guess: guess.user_id):
        first, *rest = map(game.clue, run)
        name = row.name(user_id) if row.is_public else ""
        lines += [
            clue_line(variant, first, name, notes),
            *(clue_line(variant, clue, notes=notes) for clue in rest),
        ]
    return lines


def _rows_shown(game: SharedGame) -> int:
    """Return how many guesses fit. The last card has only a few, and any not yet shown."""
    if not game.row.ending:
        return _MAX_ROWS
    unseen = len(game.guesses) - (game.row.message.revision if game.row.message else 0)
    return min(max(_ROWS_ON_THE_LAST_CARD, unseen), _MAX_ROWS)


def _status(game: SharedGame) -> list[str]:
    figures = {"number": len(game.guesses) + 1, "target": game.target}
    if len(game.guesses) < game.target:
        progress = _("Guess {number} of a target of {target}", **figures)
    else:
        progress = _("Guess {number}, past the target of {target}", **figures)
    return [f"🎯 {progress}", *clues.notes_lines(game.settings.variant, game.settings.notes)]


def _summary(game: SharedGame) -> list[str]:
    if (summary := game.summary) is None:
        return []
    lines = [_against_target(game), _run(game.settings.run)]
    if game.row.is_public and summary.finders:
        finders = [
            f"{cards.medal(place)}\N{NO-BREAK SPACE}{person(user_id, summary.names[user_id])}"
            f"\N{NO-BREAK SPACE}**{number(found)}**"
            for place, user_id, found in summary.finders[:_MAX_FINDERS]
        ]
        lines.append(_("Secrets found this session: {people}", people=" ".join(finders)))
    if (best := summary.best_guess) and best.after < best.before:
        guess = code(game.settings.variant, best.guess.text)
        who = game.row.name(best.guess.user_id) if game.row.is_public else ""
        counts = _("{before} possible, then {after}", before=best.before, after=best.after)
        lines.append(_("Best guess: {guess}", guess=f"{guess} {who}".strip()))
        lines.append(small(counts))
    if count := summary.solver_guesses:
        lines.append(small(clues.solver_needed(count)))
    return lines


def _against_target(game: SharedGame) -> str:
    over, target = len(game.guesses) - game.target, game.target
    if game.is_on_target:
        return "**" + _("Within the target of {target}!", target=target) + "**"
    if game.row.ending is not Ending.WON:
        return _("The target was {target}.", target=target)
    if over <= 0:
        return _("With a hint, it doesn't count for the target of {target}.", target=target)
    return _("{over} over the target of {target}.", over=over, target=target)


def _run(run: Run | None) -> str:
    if not (run and run.best):
        return ""
    rounds = ngettext(
        "{count} round in a row on target", "{count} rounds in a row on target", run.length
    )
    record = _("a new record") if run.is_record else _("the record is {best}", best=run.best)
    return f"{'🔥 ' if run.length else ''}{rounds} · {record}"


def shared_section(db: Connection, subject: Subject) -> StatsSection | None:
    """Return the section of `/stats` for shared games."""
    tallies = stats.load_tallies(db, subject.user_id)
    if (rounds := tallies.get(SharedGameService.kind)) is None:
        return None
    found = tallies[SECRETS_FOUND].won if SECRETS_FOUND in tallies else 0
    figures = [
        ngettext("{count} round played", "{count} rounds played", rounds.played),
        ngettext("{count} secret found", "{count} secrets found", found),
    ]
    title = f"**{SharedGameView.emoji} {_(SharedGameView.title)}**"
    return StatsSection([title, " · ".join(figures)])
