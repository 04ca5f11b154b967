"""Daily posts, a race and a tournament under Discord's limits.

`python -m benchmarks.serving.rate_limits`
"""

import asyncio
import gc
import time

import typer

from benchmarks.serving.crowd import Crowd, Outcome
from benchmarks.serving.load import report
from benchmarks.serving.population import add_finished_games, add_live_games
from benchmarks.serving.rig import fresh_host
from bot.features.bulls.race_service import MAX_GUESSES, MAX_RACERS
from bot.features.tournament.formats import SwissTournament
from harness.messages import text
from harness.standin import racing
from harness.standin.limits import GLOBAL, Limits
from harness.standin.posts import add_due_posts
from harness.standin.server import eventually
from harness.standin.tournaments import Entrants

_LIVE_GAMES = 10_000
_SECONDS_TO_START = 15
_CHANNEL = 50
_UNPOSTED = "SELECT 1 FROM daily_posts WHERE posted_at IS NULL LIMIT 1"


def _refusals(limits: Limits) -> str:
    by_route = ", ".join(f"{times} to {route}" for route, times in limits.refused.items())
    return f"answers of 429: {by_route or 'none'}"


async def posts(servers: int, rate: int) -> None:
    async with fresh_host() as host:
        add_live_games(host.database, _LIVE_GAMES)
        add_finished_games(host.database, _LIVE_GAMES, _LIVE_GAMES, _LIVE_GAMES)
        channels = set(map(str, add_due_posts(host, servers, _SECONDS_TO_START)))
        limits = host.standin.rest.limits = Limits()
        await host.start()
        [(due_at,)] = host.sql("SELECT min(due_at) FROM daily_posts")
        await asyncio.sleep(due_at - time.time())
        least = servers / GLOBAL[0]
        crowd = Crowd(host.standin, _LIVE_GAMES).run(rate, 1.25 * least, with_masters=False)
        report(f"meanwhile, {rate} a second", await crowd)
        await eventually(lambda: not host.sql(_UNPOSTED), patience=least)
        [(posted, last_at)] = host.sql("SELECT count(posted_at), max(posted_at) FROM daily_posts")
        seen = [m for m in host.standin.rest.messages.values() if m["channel_id"] in channels]
        print(
            f"  {posted:,} of {servers:,} servers posted, in {len(seen):,} messages, in "
            f"{last_at - due_at:.0f} s: {(last_at - due_at) / least:.2f} times the least possible. "
            f"{_refusals(limits)}, {host.log.count(' ERROR ')} errors"
        )


async def race() -> None:
    async with fresh_host() as host:
        standin, racers = host.standin, range(100, 100 + MAX_RACERS)
        limits = standin.rest.limits = Limits()
        await host.start()
        card = await racing.start_race(host, _CHANNEL, racers)
        began = time.monotonic()
        runs = await asyncio.gather(
            *(racing.run(standin, _CHANNEL, racer, MAX_GUESSES) for racer in racers)
        )
        await eventually(lambda: "wins" in text(card))
        report(f"a race of {MAX_RACERS}", Outcome([seconds for run in runs for seconds in run]))
        edits = sum(path.startswith("/channels") for _, path, _ in standin.rest.requests)
        print(
            f"  {edits} edits to its card in {time.monotonic() - began:.1f} s, {_refusals(limits)}"
        )


async def tournament() -> None:
    async with fresh_host() as host:
        limits = host.standin.rest.limits = Limits()
        await host.start()
        entrants = Entrants(host, _CHANNEL, range(100, 100 + SwissTournament.most_entrants))
        began = time.monotonic()
        await entrants.start(await entrants.open())
        podium = await entrants.play_to_the_end()
        entrants.check()
        print(
            f"a tournament of {SwissTournament.most_entrants}: "
            f"{len(host.standin.rest.threads)} duels in "
            f"{time.monotonic() - began:.0f} s, {_refusals(limits)}, "
            f"{host.log.count(' ERROR ')} errors. {text(podium).splitlines()[0]}"
        )


def main(servers: int = 10_000, rate: int = 100) -> None:
    gc.disable()  # a pause in this process would be blamed on the bot
    asyncio.run(posts(servers, rate))
    asyncio.run(race())
    asyncio.run(tournament())


if __name__ == "__main__":
    typer.run(main)
