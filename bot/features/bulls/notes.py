"""The Notes button of a shared game, a duel or a race."""

from dataclasses import dataclass

from bot.core.i18n import _
from bot.features.bulls.actions import OpenNotes
from bot.features.bulls.clues import clue_lines, notes_lines
from bot.features.bulls.guess_service import GuessService
from bot.features.bulls.inputs import notes_form, typed_notes
from bot.features.bulls.notes_service import NotesService
from bot.features.bulls.race import own_clues
from bot.features.bulls.race_service import Race
from bot.features.bulls.shared_service import SharedGame, SharedGameService
from bot.games.service import seat_of
from bot.ui import cards
from bot.ui.context import Cog
from bot.ui.receiving.routing import handles
from bot.ui.sending.replies import InteractionReply

_MAX_ROWS = 20


@dataclass
class NotesCog(Cog):
    guessing: GuessService
    shared: SharedGameService
    notes: NotesService

    @handles(OpenNotes)
    async def on_notes(self, reply: InteractionReply, action: OpenNotes) -> None:
        request = reply.request
        game, clues, notes = await self.guessing.as_seen_by(request, action.game)
        variant = game.settings.variant
        if not reply.is_submission:
            await reply.ask(notes_form(OpenNotes(action.game, notes), variant, clues, notes))
            return
        notes = typed_notes(reply, variant)
        if isinstance(game, SharedGame):
            game = await self.shared.edit_notes(request, action.game, action.before, notes)
            await self.presenter.update(reply, game)
            return
        await self.notes.save(request.user_id, action.game, notes)
        if isinstance(game, Race):
            await reply.privately(own_clues(game, game.racer(seat_of(request, game)), notes))
        else:  # a duel's card is public
            hint = cards.small(_("Only you can see your notes. **Guess** shows them too."))
            lines = [*clue_lines(variant, clues, _MAX_ROWS, notes), *notes_lines(variant, notes)]
            await reply.send(cards.notice("\n".join([*lines, hint])), private=True)
