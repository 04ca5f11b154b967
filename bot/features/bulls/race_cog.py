"""The buttons of a race, and guesses in one."""

from bot.features.bulls.actions import InRace
from bot.features.bulls.race import RaceService
from bot.features.bulls.state import Race
from bot.features.bulls.views import race as views
from bot.ui.cog import BaseCog, Services
from bot.ui.inputs import form_text
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from bot.ui.throttle import Throttle
from engine.bulls.codes import Mode


class RaceCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.races = services.add_game(RaceService, views.RaceView())
        self._throttle = Throttle(services.resources.clock)

    async def claims(self, reply: InteractionReply, text: str) -> bool:
        if game_id := await self.races.joined(reply.request):
            await self._guess(reply, game_id, text)
        return game_id is not None

    @handles(InRace)
    async def on_step(self, reply: InteractionReply, action: InRace) -> None:
        request, races = reply.request, self.races
        match action.step:
            case "guess":
                race, racer = await races.racing(request, action.game)
                if len(action.pegs) == race.settings.variant.length:
                    await self._guess(reply, action.game, action.pegs)
                elif race.settings.variant.mode is Mode.COLOURS:
                    await reply.privately(views.own_clues(race, racer, action.pegs))
                else:
                    await reply.ask(views.guess_form(race, racer))
            case "guessed":
                await self._guess(reply, action.game, form_text(reply))
            case "again":
                last = await self.games.get(action.game)
                assert isinstance(last, Race)
                await self.presenter.post(reply, await races.next_round(request, last))
            case step:
                change = {"join": races.join, "leave": races.leave, "start": races.begin}[step]
                await self.presenter.update(reply, await change(request, action.game))

    async def _guess(self, reply: InteractionReply, game_id: int, text: str) -> None:
        race = await self.races.guess(reply.request, game_id, text)
        seat = race.seat_of(reply.request.user_id)
        assert seat is not None
        await reply.privately(views.own_clues(race, race.racer(seat)))
        if await self._throttle.take_turn(game_id):
            await self.presenter.catch_up([game_id])
