"""The panel that sets up a guessing game."""

from dataclasses import replace
from datetime import timedelta

from bot.core.i18n import _, duration, ngettext, translated
from bot.features.bulls.options import LANGUAGES, MODES
from bot.features.bulls.setup.actions import GuessingDraft, GuessingGame
from bot.ui.cards import Card, Item
from bot.ui.drafts import clock_labels
from bot.ui.games.match_text import LEVEL_CHOICES
from bot.ui.guide import FRIENDS
from engine.bulls.codes import Mode
from engine.bulls.opponent import Skill
from engine.errors import N_

_HEADINGS = {
    GuessingGame.SHARED: ("🐂", N_("Bulls and Cows"), "bulls"),
    GuessingGame.BOT_DUEL: ("⚔️", N_("Duel the bot"), "bulls"),
    GuessingGame.DUEL: ("⚔️", N_("Duel"), FRIENDS),
    GuessingGame.RACE: ("🏁", N_("Race"), FRIENDS),
    GuessingGame.HEAD_SOLVE: ("🔎", N_("Try to stump me"), "solver"),
}
"""Each panel's emoji and title, and the topic of help that leads to it."""
_RACE_MINUTES = (2, 5, 10, 15, 30)


def panel(draft: GuessingDraft) -> Card:
    draft = replace(draft, length=draft.variant.length)
    menus = [
        draft.menu("mode", translated(MODES)),
        draft.menu("length", {length: _length(draft.mode, length) for length in draft.lengths}),
    ]
    if draft.mode is Mode.WORDS:
        menus.append(draft.menu("language", LANGUAGES))
    menus += _own_menus(draft)
    emoji, title, topic = _HEADINGS[draft.game]
    return draft.panel(f"{emoji} {_(title)}", menus, topic, invites=draft.game is GuessingGame.DUEL)


def _own_menus(draft: GuessingDraft) -> list[Item]:
    """The menus that only this game has."""
    match draft.game:
        case GuessingGame.SHARED if draft.mode is not Mode.COLOURS:
            return [draft.menu("repeats", {False: _("No repeats"), True: _("Repeats allowed")})]
        case GuessingGame.BOT_DUEL:
            return [draft.menu("skill", {skill: _(LEVEL_CHOICES[skill]) for skill in Skill})]
        case GuessingGame.DUEL:
            return [draft.menu("clock", clock_labels())]
        case GuessingGame.RACE:
            times = {minutes: duration(timedelta(minutes=minutes)) for minutes in _RACE_MINUTES}
            return [draft.menu("minutes", times)]
    return []


def _length(mode: Mode, length: int) -> str:
    if mode is Mode.DIGITS:
        return ngettext("{count} digit", "{count} digits", length)
    if mode is Mode.WORDS:
        return ngettext("{count} letter", "{count} letters", length)
    return ngettext("{count} peg", "{count} pegs", length)
