"""Runs `bullhop` in a copy of a process that has already imported it and loaded its kernels.

That is most of the two seconds that a start takes.
"""

import multiprocessing
import os
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from harness.standin.launch import aim_at_loopback
from harness.standin.server import eventually


class Streams(NamedTuple):
    """The files that a process reads and appends to."""

    stdin: Path
    stdout: Path
    stderr: Path

    @contextmanager
    def opened(self):
        with self.stdin.open() as stdin, self.stdout.open("a") as out, self.stderr.open("a") as err:
            yield {"stdin": stdin, "stdout": out, "stderr": err}


class Fork:
    """A process, with as much of `asyncio.subprocess.Process` as the tests use."""

    def __init__(self, port, arguments, folder, environment, streams):
        command = (port, arguments, folder, environment, streams)
        self._process = _context().Process(target=_run, args=command)
        with patch.dict(os.environ, environment):  # the first start also starts the server
            self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        await eventually(lambda: self.returncode is not None, patience=None)
        return self.returncode


@cache
def _context():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "harness.standin.preload"])
    return context


def _run(port, arguments, folder, environment, streams):
    from bot.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with streams.opened() as files:
        for name, file in files.items():
            os.dup2(file.fileno(), getattr(sys, name).fileno())
    sys.argv = ["bullhop", *arguments]
    aim_at_loopback(port)
    main()
