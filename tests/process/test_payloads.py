"""A tour of the bot's messages. The stand-in checks each against Discord's own description."""

import pytest

from harness.messages import text
from harness.standin import schema
from harness.standin.payloads import MANAGER, TOKEN
from harness.standin.server import eventually

ALICE, BOB, CHANNEL = 1, 2, 50


@pytest.mark.skipif(not schema.SPEC.exists(), reason="DISCORD_API_SPEC names no file")
def test_the_check_can_fail():
    button = {"type": 2, "style": 1, "custom_id": "x" * 101}
    body = {"components": [{"type": 1, "components": [button]}]}
    assert schema.problem("POST", "/channels/1/messages", body)
    button["custom_id"] = "x"
    assert not schema.problem("POST", "/channels/1/messages", body)


async def test_every_kind_of_message_is_valid_and_no_log_level_holds_a_secret(host, standin):
    async def use(name, user=ALICE, **options):
        return (await standin.slash(user, CHANNEL, name, **options)).answer

    async def press(message, label, user=ALICE):
        return (await standin.press(user, message, label)).answer

    async def confirm(name, **options):
        await press(await use(name, **options), "Confirm")

    with (host.folder / "config.toml").open("a") as config:
        config.write('[logging]\nlevel = "debug"\n')
    await host.start()

    await use("help")
    await use("solve", secret="qzxjvk")
    await press(await use("solve", secret="lamp"), "Compare strategies")
    await use("solve", secret="jump", strategy="permutation")
    await press(await press(await use("solve"), "1"), "1")
    await standin.fill(ALICE, await use("daily"), "Guess", "1234")
    [(secret,)] = host.sql("SELECT secret FROM daily_secrets")
    await press(done := await use("daily", guess=secret), "Share")
    await press(done, "Copy")
    await use("guess", guess="012345")
    await use("bulls hint")
    await confirm("bulls giveup")
    await use("bulls review")
    duel = await press(await use("bulls duel", opponent=BOB, length=6), "Accept", BOB)
    await standin.fill(BOB, duel, "Set my secret", "907531")

    await press(await use("checkers play", players=6, level="easy"), "Start")
    assert (await standin.autocomplete(ALICE, CHANNEL, "checkers move", "move")).answer["choices"]
    await use("checkers move", move="o1-m7")
    await use("checkers hint")
    await use("checkers show", text=True)
    assert "Your game is in" in text(
        await press(await use("checkers play", BOB), "Open in a thread", BOB)
    )
    await confirm("checkers resign")
    for slow in (await use("checkers review", BOB), await use("checkers replay")):
        await eventually(lambda: slow["attachments"])  # noqa: B023
    for name in ("stats", "leaderboard", "privacy export"):
        await use(name)
    assert "Time for a turn" in text(await use("settings", MANAGER))
    await confirm("privacy forget")

    assert " ERROR " not in host.log
    assert not any(hidden in host.log for hidden in (TOKEN, "qzxjvk", "907531"))
