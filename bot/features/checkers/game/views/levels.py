"""The words for the bot's levels."""

from bot.core.i18n import _, number
from bot.features.checkers.levels import AUTO
from bot.ui.games import match_text
from engine.checkers.strength import between
from engine.errors import N_

LEVEL_CHOICES = {AUTO: N_("auto: as strong as you are"), **match_text.LEVEL_CHOICES}
_NEAR = 0.2


def describe_strength(strength: int) -> str:
    """Say how strongly `auto` is playing, as a rating and by the levels around it."""
    lower, upper, share = between(strength)
    assert upper is not None
    values = {"rating": number(strength, "0"), "upper": match_text.level(upper)}
    if share > 1 - _NEAR:
        return _("Auto is rated {rating}, like {upper}", **values)
    if lower is None:
        return _("Auto is rated {rating}, below {upper}", **values)
    if share < _NEAR:
        return _(
            "Auto is rated {rating}, like {upper}", **values | {"upper": match_text.level(lower)}
        )
    return _(
        "Auto is rated {rating}, between {lower} and {upper}",
        lower=match_text.level(lower),
        **values,
    )
