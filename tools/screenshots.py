"""Retake docs/pictures by playing the real bot: `python -m tools.screenshots`."""

import asyncio
from pathlib import Path

import simcord
from PIL import Image

from bot.demo import simulated_discord
from tools.camera import Camera, camera_on, side_by_side

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


class Studio:
    def __init__(self, env: simcord.Env, camera: Camera) -> None:
        self._camera = camera
        guild = env.create_guild("Games")
        self._channel = guild.create_text_channel("games")
        self._you, self._friend = (
            guild.add_member(env.create_user(name)) for name in ("you", "friend")
        )

    async def guessing(self) -> Image.Image:
        for turn, guess in enumerate(["lamp", "rose", "tick", "dune", "wish"]):
            await (self._you, self._friend)[turn % 2].slash(self._channel, "guess", guess=guess)
        return await self._shoot()

    async def solving(self) -> Image.Image:
        await self._you.slash(self._channel, "solve", secret="jump")
        return await self._shoot()

    async def checkers(self) -> list[Image.Image]:
        await self._you.slash(self._channel, "checkers play", level="hard")
        for _ in range(8):
            longest, *_ = await self._you.autocomplete(self._channel, "checkers move", "move", "")
            await self._you.slash(self._channel, "checkers move", move=longest["value"])
        marbles = await self._shoot()
        assert self._channel.last_message is not None
        await self._you.click(self._channel.last_message, label="G")
        return [marbles, await self._shoot()]

    async def _shoot(self) -> Image.Image:
        return await self._camera.last_message(self._channel, self._you)


async def main() -> None:
    async with simulated_discord() as env, camera_on(env) as camera:
        studio = Studio(env, camera)
        sheets = {
            "bulls": [await studio.guessing(), await studio.solving()],
            "checkers": await studio.checkers(),
        }
    PICTURES.mkdir(exist_ok=True)
    for name, shots in sheets.items():
        side_by_side(shots).save(PICTURES / f"{name}.webp", quality=90)


if __name__ == "__main__":
    asyncio.run(main())
