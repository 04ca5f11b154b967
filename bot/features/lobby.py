"""The cards and buttons that get people into a game: invitations, lobbies and rematches."""

from typing import Literal

import discord
from discord import ButtonStyle, app_commands

from bot.core.i18n import _
from bot.core.markup import countdown, escape_name, mention
from bot.core.request import Person
from bot.games.lobbies import InvitationService, LobbyService, Proposal
from bot.games.service import SlotOccupied
from bot.games.state import Ending
from bot.ui import cards
from bot.ui.actions import Action, GameId, OpenInThread, Rematch
from bot.ui.cards import Card, Display, PlainText, heading, small
from bot.ui.client import Interaction
from bot.ui.context import Cog, Context
from bot.ui.feature import Feature, GameKind
from bot.ui.games.view import GameView, GameViews, MatchView
from bot.ui.receiving.inputs import rival
from bot.ui.receiving.routing import answering, handles
from bot.ui.sending.replies import InteractionReply
from engine.errors import N_


class AnswerInvitation(Action, tag="invitation"):
    game: GameId
    accept: bool


class InLobby(Action, tag="lobby"):
    game: GameId
    step: Literal["join", "leave", "start"]


class Challenge(Action, tag="challenge"):
    kind: str
    opponent: int


_OUTCOMES = {
    Ending.DECLINED: N_("{game}: the invitation from {host} to {guest} was declined."),
    Ending.EXPIRED: N_("{game}: the invitation from {host} to {guest} expired."),
    Ending.STOPPED: N_("{game}: the invitation from {host} to {guest} was withdrawn."),
}


class ProposalView(GameView[Proposal]):
    def name_with_rivals(self, state: Proposal, user_id: int) -> str:
        return self._views.for_options(state.options).name_with_rivals(state, user_id)

    def stop_question(self, state: Proposal, user_id: int) -> str:
        return _("Cancel this game before it starts?")


class InvitationView(ProposalView):
    def card(self, display: Display, state: Proposal) -> Card:
        row, match = state.row, self._views.for_options(state.options)
        host, guest = row.name(row.seats[0].user_id), row.name(row.seats[-1].user_id)
        if row.ending and state.options.open:
            closed = _(
                "{game}: the open challenge from {host} is closed.", game=match.name, host=host
            )
            return cards.notice(small(closed))
        if row.ending:
            return cards.notice(
                small(_(_OUTCOMES[row.ending], game=match.name, host=host, guest=guest))
            )
        words = cards.text(
            heading(match.name),
            _("{host} challenges anyone who accepts.", host=host)
            if state.options.open
            else _("{host} challenges {guest}.", host=host, guest=guest),
            *match.terms(state.options, host),
            small(_("It expires {in_a_while}", in_a_while=countdown(row.timer.deadline))),
        )
        buttons = [
            AnswerInvitation(row.id, accept=True).button(_("Accept"), ButtonStyle.success),
            AnswerInvitation(row.id, accept=False).button(_("Decline")),
        ]
        return Card([cards.panel(cards.GOLD, words, *cards.rows(buttons))])

    def notification(self, state: Proposal, user_id: int) -> PlainText:
        text = _(
            "{game}: {host} invites you to play, {person}.",
            game=self._views.for_options(state.options).name,
            host=state.row.name(state.row.started_by),
            person=mention(user_id),
        )
        return PlainText(text, [user_id])


class LobbyView(ProposalView):
    def card(self, display: Display, state: Proposal) -> Card:
        row, options = state.row, state.options
        game = self._views.for_options(options)
        if row.ending:
            return cards.notice(small(_("{game}: closed without starting.", game=game.name)))
        names = list(map(row.name, state.user_ids))
        is_full = len(names) == options.seats
        buttons = [
            InLobby(row.id, "join").button(_("Join"), ButtonStyle.primary, disabled=is_full),
            InLobby(row.id, "leave").button(_("Leave")),
            InLobby(row.id, "start").button(_("Start"), ButtonStyle.success),
        ]
        words = game.lobby(options, names, row.timer.deadline)
        return Card([cards.panel(cards.GOLD, *words, *cards.rows(buttons))])


def which_game(views: GameViews, opponent: Person) -> Card:
    buttons = [
        Challenge(kind, opponent.user_id).button(view.name, ButtonStyle.primary)
        for kind, view in views.items()
        if isinstance(view, MatchView)
    ]
    return cards.notice(_("Challenge {name} to what?", name=escape_name(opponent.name)), *buttons)


class LobbyCog(Cog):
    async def challenge(self, interaction: Interaction, member: discord.User) -> None:
        async with answering(interaction, private=True) as reply:
            opponent = rival(reply, member) or Person(0, member.display_name)
            await reply.send(which_game(self.views, opponent), private=True)

    @handles(Challenge)
    async def on_challenge(self, reply: InteractionReply, action: Challenge) -> None:
        service = self.context.matchmaking.games.match(action.kind)
        options = service.default_options(await self.settings.get(reply.request))
        opponent = await self.starter.opponent(reply.request, action.opponent)
        await self.starter.propose(reply, options, opponent)

    @handles(Rematch)
    async def on_rematch(self, reply: InteractionReply, action: Rematch) -> None:
        options, opponent = await self.context.matchmaking.rematch(reply.request, action.game)
        invitations = self.context.matchmaking.invitations
        theirs = await invitations.sent_by(opponent, reply.request, options.game) if opponent else 0
        if theirs:  # both asked for a rematch
            await self.presenter.post(reply, await invitations.accept(reply.request, theirs))
        else:
            await self.starter.propose(reply, options, opponent)

    @handles(OpenInThread)
    async def on_thread(self, reply: InteractionReply, action: OpenInThread) -> None:
        await self.starter.propose_in_thread(reply, action)

    @handles(AnswerInvitation)
    async def on_answer(self, reply: InteractionReply, action: AnswerInvitation) -> None:
        invitations = self.context.matchmaking.invitations
        answer = invitations.accept if action.accept else invitations.decline
        try:
            await self.presenter.update(reply, await answer(reply.request, action.game))
        except SlotOccupied as occupied:
            invitation = await invitations.current(reply.request, action.game)
            options = invitation.options.for_rematch(by_first_seat=True)  # the two swap roles
            await self.starter.offer_thread(reply, occupied, options, invitation.row.started_by)

    @handles(InLobby)
    async def on_lobby(self, reply: InteractionReply, action: InLobby) -> None:
        lobbies = self.context.matchmaking.lobbies
        steps = {"join": lobbies.join, "leave": lobbies.give_up_seat, "start": lobbies.start}
        state = await steps[action.step](reply.request, action.game)
        shown = await self.presenter.update(reply, state)
        if action.step == "join" and not isinstance(shown, Proposal):
            await reply.send(cards.notice(_("You're in, and the game has started.")), private=True)


GAMES = [GameKind(InvitationService, InvitationView), GameKind(LobbyService, LobbyView)]


def build(context: Context) -> Feature:
    cog = LobbyCog(context)
    challenge = app_commands.ContextMenu(
        name=N_("Challenge"),
        callback=cog.challenge,
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
    )
    return Feature(cogs=[cog], context_menus=[challenge])
