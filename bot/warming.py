"""Gets the slow first times out of the way before anyone is waiting."""

import logging
from functools import cache

from numba.core import event

from engine.bulls import solver
from engine.checkers import search
from engine.checkers.rules import Position
from render.checkers.board import board_png
from render.checkers.scene import Scene

log = logging.getLogger(__name__)


class _CompileAnnouncer(event.Listener):
    """Numba reports real compilations only, not loads from its cache."""

    announced = False

    def on_start(self, _: event.Event) -> None:
        if not self.announced:
            self.announced = True
            log.info("Compiling the game engines. This takes up to a minute, and only once.")

    def on_end(self, _: event.Event) -> None:
        pass


def warm_up_engines() -> None:
    with event.install_listener("numba:compile", _CompileAnnouncer()):
        solver.warm_up()
        search.warm_up()


@cache
def warm_up() -> None:
    warm_up_engines()
    board_png(Scene(Position.start()))
