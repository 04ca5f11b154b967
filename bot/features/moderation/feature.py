"""Builds moderation, and declares what it brings."""

from bot.core.bars import Bars, keep_only_hashes
from bot.features.moderation.cog import ModerationCog
from bot.features.moderation.service import ModerationService
from bot.ui.common import Common
from bot.ui.feature import Feature


def build(common: Common, bars: Bars) -> Feature:
    moderation = ModerationService(common.resources, common.games, bars)
    return Feature(
        cogs=[ModerationCog(moderation, common.members, common.presenter)],
        personal_tables=["bars", "struck"],
        server_tables=["bars", "struck"],
        before_forgetting=[keep_only_hashes],
    )
