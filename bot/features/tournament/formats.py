"""The games that a tournament can be of, and the options that each takes."""

from typing import NamedTuple

from bot.core.server_settings import ServerSettings
from bot.features.bulls.defaults import variant_asked
from bot.features.bulls.duel.state import DuelOptions
from bot.features.bulls.race.state import RaceOptions
from bot.features.checkers.defaults import CheckersDefaults
from bot.features.checkers.game.state import CheckersOptions
from bot.games.options import GameOptions
from engine.errors import N_, Refusal

FORMATS = {"races": N_("races"), "duels": N_("duels"), "checkers": N_("checkers")}
_TAKES = {
    "races": {"mode", "length", "language", "minutes"},
    "duels": {"mode", "length", "language", "clock"},
    "checkers": {"clock", "corners", "jumps", "marbles", "hints"},
}
_USUAL_LENGTH, _USUAL_MINUTES, _USUAL_CLOCK = 4, 5, 2


class GameChoices(NamedTuple):
    """The options of `/tournament` that are for its games, as far as they were given."""

    mode: str | None = None
    length: int | None = None
    language: str | None = None
    minutes: int | None = None
    clock: int | None = None
    corners: str | None = None
    jumps: str | None = None
    marbles: int | None = None
    hints: bool | None = None


def options_for(game: str, asked: GameChoices, server: ServerSettings) -> GameOptions:
    for option, value in asked._asdict().items():
        if value is not None and option not in _TAKES[game]:
            raise Refusal(
                "{option} is not for this game. It goes with {games}.",
                option=f"`{option}`",
                games=" · ".join(f"`game:{each}`" for each in _TAKES if option in _TAKES[each]),
            )
    clock = asked.clock or _USUAL_CLOCK
    if game == "checkers":
        rules = CheckersDefaults.of(server).rules_for(
            2, corners=asked.corners, jumps=asked.jumps, marbles=asked.marbles
        )
        return CheckersOptions(rules=rules, hints=bool(asked.hints), clock=clock)
    variant = variant_asked(server, asked.mode, asked.language, asked.length or _USUAL_LENGTH)
    if game == "duels":
        return DuelOptions(variant=variant, clock=clock)
    return RaceOptions(
        variant=variant, minutes=asked.minutes or _USUAL_MINUTES, has_next_round=False
    )
