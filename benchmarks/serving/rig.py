"""A stand-in Discord and a folder for the bot, and what is measured on them."""

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.warming import warm_up
from harness.standin.host import Host
from harness.standin.server import StandIn


@asynccontextmanager
async def fresh_host(program: str = "harness.standin.launch") -> AsyncIterator[Host]:
    """With the kernels compiled and an empty database, and the bot not yet started."""
    warm_up()
    with TemporaryDirectory(prefix="bullhop-") as folder:
        async with StandIn.serving(checks_bodies=False) as standin:
            host = Host(standin, Path(folder), program)
            await host.make_database()
            try:
                yield host
            finally:
                await host.kill()


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]


def stolen_seconds() -> float:
    """How long a hypervisor has kept the cores from this machine, on average. Linux only."""
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / (os.cpu_count() or 1)


def processor_seconds(process_id: int) -> tuple[float, float]:
    """A process's time in all, and in its threads that do not give way. Linux only."""
    folder, answering = Path(f"/proc/{process_id}"), 0.0
    for thread in (folder / "task").iterdir():
        with suppress(OSError):  # a search's timer comes and goes
            if os.getpriority(os.PRIO_PROCESS, int(thread.name)) == os.nice(0):
                answering += _seconds_used(thread)
    return _seconds_used(folder), answering


def _seconds_used(folder: Path) -> float:
    after_name = (folder / "stat").read_text().rpartition(")")[2].split()
    user_ticks, system_ticks = after_name[11:13]
    return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")
