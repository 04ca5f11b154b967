"""Somebody's machine: a folder, and the unmodified bot as a process of its own."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from harness.standin.payloads import TOKEN
from harness.standin.server import eventually

ROOT = Path(__file__).parents[2]


class Host:
    def __init__(self, standin, folder, program="harness.standin.launch"):
        self.program = program
        self.standin = standin
        self.folder = folder
        self.database = folder / "bullhop.db"
        self.bot = None
        self.set_token(TOKEN)

    def set_token(self, token):
        (self.folder / "config.toml").write_text(f'[discord]\ntoken = "{token}"\n')

    @property
    def log(self):
        return (self.folder / "log").read_text()

    async def command(self, *arguments, stdin=b""):
        """Run `bullhop` to its end, and return its status, output and errors."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        process = await self._spawn(arguments, **pipes)
        try:
            output, errors = await asyncio.wait_for(process.communicate(stdin), 120)
        finally:
            await _kill(process)
        return process.returncode, output.decode(), errors.decode()

    async def launch(self, *arguments):
        with (self.folder / "log").open("a") as log:
            self.bot = await self._spawn(arguments, stdout=log, stderr=log)

    async def start(self):
        await self.launch("run")
        connected = self.standin.gateway.connected
        await eventually(lambda: connected.is_set() or self.bot.returncode is not None, 120)
        assert connected.is_set(), self.log

    async def kill(self):
        if self.bot:
            await _kill(self.bot)
            await self.standin.gateway.drop()

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query, parameters).fetchall()

    async def _spawn(self, arguments, **pipes):
        launcher = (sys.executable, "-m", self.program, str(self.standin.port))
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        environment.pop("DISCORD_TOKEN", None)
        return await asyncio.create_subprocess_exec(
            *launcher, *arguments, cwd=self.folder, env=environment, **pipes
        )


async def _kill(process):
    if process.returncode is None:
        process.kill()
    await process.wait()
