"""The menus that checkers adds to `/settings`."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from bot.core.i18n import duration, translated
from bot.features.checkers.labels import CORNERS, FINISH, JUMPS, LEVEL_CHOICES
from bot.features.checkers.options import CheckersDefaults
from bot.features.checkers.setup import marble_labels
from bot.ui.feature import GAMES_PAGE, Setting
from engine.errors import N_

_RULES_PAGE = N_("House rules")
_TURN_MINUTES = (10, 60, 6 * 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)


def menus() -> list[Setting]:
    usual = CheckersDefaults()
    levels = partial(translated, LEVEL_CHOICES)
    turn = N_("**Time per turn** in checkers between people")
    rules: dict[str, tuple[str, Callable[[], Mapping[Any, str]]]] = {
        "jumps": (N_("**Jumps** in checkers"), partial(translated, JUMPS)),
        "marbles": (N_("**Marbles**, for one or two players"), marble_labels),
        "finish": (N_("**Finish**, for three or more"), partial(translated, FINISH)),
        "corners": (N_("**Side corners**"), partial(translated, CORNERS)),
    }
    return [
        Setting("level", GAMES_PAGE, N_("**Default level** for checkers"), levels, usual.level),
        Setting("turn_minutes", GAMES_PAGE, turn, _turns, usual.turn_minutes),
        *(
            Setting(name, _RULES_PAGE, label, choices, getattr(usual.rules, name))
            for name, (label, choices) in rules.items()
        ),
    ]


def _turns() -> dict[int, str]:
    return {minutes: duration(timedelta(minutes=minutes)) for minutes in _TURN_MINUTES}
