"""Daily posts, races and open challenges, when many act at once and when the bot is killed."""

import asyncio
from collections import Counter

import pytest

from harness.messages import text
from harness.standin import racing
from harness.standin.posts import add_due_posts
from harness.standin.rest import EPHEMERAL
from harness.standin.server import eventually

pytestmark = pytest.mark.usefixtures("quick_starts")

CHANNEL = 50
CROWD = range(100, 130)


def posts_by_channel(standin):
    return Counter(message["channel_id"] for message in standin.rest.messages.values())


def unposted(host):
    return host.sql("SELECT count(*) FROM daily_posts WHERE day IS NULL")[0][0]


@pytest.mark.slow
async def test_kills_neither_double_nor_drop_a_post_and_none_meets_a_rate_limit(host, standin):
    await host.make_database()
    servers = add_due_posts(host, 150)
    limits = standin.rest.limits
    for sent in (20, 50):
        await host.start()
        await eventually(lambda sent=sent: len(standin.rest.messages) >= sent)
        await host.kill()
        limits.start_afresh()
    await host.start()
    await eventually(lambda: not unposted(host))
    assert posts_by_channel(standin) == dict.fromkeys(map(str, servers), 1)
    assert not limits.refused


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["its nonce", "the history"])
async def test_a_post_that_arrived_unnoted_is_not_sent_again(host, standin, lost):
    await host.make_database()
    [server] = add_due_posts(host, 1)
    await host.start()
    await eventually(lambda: not unposted(host))
    await host.kill()
    host.sql("UPDATE daily_posts SET sending = day, day = NULL, message_id = NULL, due_at = 1")
    if lost == "its nonce":
        standin.rest.nonces.clear()
    else:
        standin.fail("GET", "/channels/*", status=403, code=50001)
    await host.start()
    await eventually(lambda: not unposted(host))
    [post] = standin.public(server)
    assert host.sql("SELECT message_id FROM daily_posts") == [(int(post["id"]),)]


@pytest.mark.slow
async def test_a_full_race_keeps_to_a_channels_limits_and_outlives_a_kill(running, standin):
    limits = standin.rest.limits
    card = await racing.start_race(running, CHANNEL, CROWD)
    seated = [user for (user,) in running.sql("SELECT user_id FROM seats ORDER BY number")]
    assert len(seated) == 25
    *early, winner = seated
    await asyncio.gather(*(racing.run(standin, CHANNEL, racer, 5) for racer in early))
    await running.kill()
    limits.start_afresh()
    await running.start()
    await eventually(lambda: text(card).count("5 guesses") == len(early))
    await racing.run(standin, CHANNEL, winner, 4)
    await eventually(lambda: f"user{winner} wins" in text(card))
    assert len(standin.public(CHANNEL)) == 1
    assert not limits.refused
    assert running.sql("SELECT DISTINCT user_id, wins FROM wins") == [(winner, 1)]


async def test_of_many_who_accept_or_host_at_once_one_gets_the_game(running, standin):
    challenge = (await standin.slash(1, CHANNEL, "bulls duel", open=True)).answer
    await running.kill()
    await running.start()
    presses = await asyncio.gather(*(standin.press(user, challenge, "Accept") for user in CROWD))
    assert sum(not each.answer["flags"] & EPHEMERAL for each in presses) == 1
    assert running.sql("SELECT count(*) FROM seats") == [(2,)]

    forms = [await standin.slash(user, CHANNEL + 1, "bulls host") for user in CROWD]
    await asyncio.gather(*(standin.submit(form, "907531") for form in forms))
    assert len(standin.public(CHANNEL + 1)) == 1
    assert "907531" not in str(standin.rest.messages) + running.log
