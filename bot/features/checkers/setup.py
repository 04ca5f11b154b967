"""The panel of menus that sets up a game of checkers."""

from bot.core.i18n import _, ngettext, translated
from bot.core.servers import ServerSettings
from bot.features.checkers.labels import LEVEL_CHOICES
from bot.features.checkers.options import CheckersDefaults
from bot.features.checkers.state import CheckersOptions
from bot.ui.cards import Card, Item
from bot.ui.context import Cog
from bot.ui.drafts import Draft, clock_labels
from bot.ui.guide import FRIENDS
from bot.ui.receiving.routing import handles
from bot.ui.sending.replies import InteractionReply
from engine.checkers.board import HOMES, SEATING
from engine.checkers.levels import Level
from engine.checkers.ruleset import Corners, Finish, Jumps


class CheckersDraft(Draft, tag="draft-checkers"):
    with_friends: bool
    options: CheckersOptions

    @property
    def playable(self) -> CheckersOptions:
        """The chosen options, without any that do not suit the number of players."""
        options, players = self.options, self.options.players
        chosen = CheckersDefaults(level=options.level, rules=options.rules)
        changes = {"level": chosen.level_for(players), "rules": chosen.rules_for(players)}
        return options.model_copy(update=changes | {"first": options.first or players != 2})


def new_draft(settings: ServerSettings, *, with_friends: bool = True) -> CheckersDraft:
    defaults = CheckersDefaults.of(settings)
    return CheckersDraft(with_friends, CheckersOptions(level=defaults.level, rules=defaults.rules))


class CheckersSetupCog(Cog):
    @handles(CheckersDraft)
    async def on_draft(self, reply: InteractionReply, draft: CheckersDraft) -> None:
        if draft.is_final:
            await self.starter.propose(reply, draft.playable, draft.invited(reply))
        else:
            await reply.privately(_panel(draft.with_choice(reply)))


def _panel(draft: CheckersDraft) -> Card:
    draft, players = draft.with_values(level=draft.playable.level), draft.options.players
    is_against_a_friend = draft.with_friends and players == 2
    counts = [count for count in SEATING if count > 1 or not draft.with_friends]
    sizes = {count: ngettext("{count} player", "{count} players", count) for count in counts}
    menus = [draft.menu("players", sizes)]
    if players > 1 and not is_against_a_friend:
        levels = translated(LEVEL_CHOICES)
        if players > 2:
            del levels[Level.CLASSIC]
        menus.append(draft.menu("level", levels))
    menus += house_rule_menus(draft, players)
    if draft.with_friends:
        hints = {False: _("No hints"), True: _("Hints allowed")}
        menus += [draft.menu("clock", clock_labels()), draft.menu("hints", hints)]
    elif players == 2:
        menus.append(
            draft.menu("first", {True: _("You move first"), False: _("The bot moves first")})
        )
    topic = FRIENDS if draft.with_friends else "checkers"
    return draft.panel(f"⭐ {_('Chinese checkers')}", menus, topic, invites=is_against_a_friend)


def marble_labels() -> dict[int, str]:
    return {count: ngettext("{count} marble", "{count} marbles", count) for count in HOMES}


def house_rule_menus(draft: Draft, players: int) -> list[Item]:
    """Make the menus for any draft that has the house rules among its fields."""
    jumps = {Jumps.ADJACENT: _("Jumps over neighbours only"), Jumps.LONG: _("Long jumps")}
    corners = {
        Corners.OPEN: _("Side corners open"),
        Corners.PASS: _("No stopping in the side corners"),
        Corners.CLOSED: _("Side corners closed"),
    }
    finish = {
        Finish.FIRST: _("The winner ends the game"),
        Finish.ALL: _("Play until everyone finishes"),
    }
    return [
        draft.menu("jumps", jumps),
        draft.menu("finish", finish) if players > 2 else draft.menu("marbles", marble_labels()),
        draft.menu("corners", corners),
    ]
