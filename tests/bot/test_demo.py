"""The demo's server: its people, its daily post and its clock."""

from datetime import timedelta

from bot.demo import NAMES, open_server, simulated_discord
from harness.messages import parts, text


async def test_the_server_opens_on_a_daily_post_with_yesterdays_results(compiled):
    async with simulated_discord(behind=timedelta(days=1)) as simulation:
        channel, (manager, other, *_rest) = await open_server(simulation)
        [post] = channel.history(viewer=other)
        assert [name for name in NAMES if name not in str(parts(post))] == []
        assert "settings" in manager.available_commands(channel)
        assert "settings" not in other.available_commands(channel)


async def test_timers_run_and_say_that_the_page_needs_refreshing(compiled):
    async with simulated_discord(behind=timedelta(hours=2)) as simulation:
        guild = simulation.env.create_guild("Games")
        channel = guild.create_text_channel("games")
        host = guild.add_member(simulation.env.create_user(NAMES[0]))
        await host.slash(channel, "checkers play", players=4)
        assert await simulation.catch_up()
        assert "closed without a game" in text(channel.last_message)
        assert not await simulation.catch_up()
