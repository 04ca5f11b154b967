"""Who can play in a benchmark: this project's players, or any program that speaks the protocol."""

import json
import shlex
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import TypeAlias

from engine.checkers.baselines import CLASSIC_DEPTH, Classic, greedy
from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.notation import read_path, write_position
from engine.checkers.rules import Move, Position
from engine.checkers.ruleset import Corners, Jumps, Ruleset
from engine.checkers.search import Choice, choose_move, warm_up
from engine.checkers.search.heuristic import positional_heuristic
from engine.checkers.search.level_params import LEVEL_PARAMS
from engine.checkers.search.limits import Deadline
from engine.checkers.search.opponent import play_with_params
from engine.checkers.search.progress import is_stuck

_CARELESS_ATTENTION = 1 / 3

Chooser: TypeAlias = Callable[[Game, Random], Choice]

HELP = (
    "A level; `longest`, which takes any move that gains most; `careless`, which does so one time "
    "in three and otherwise takes any move forward; `greedy`, which prefers its hindmost marble "
    "among the longest; `minimax`, the bare baseline of `classic`; `table`, which is "
    "`master` with the hand-made table; or the command of a program that speaks the engine "
    "protocol. Add `@20` for 20 ms a move, or `@10%` for that share of a level's nodes."
)


@dataclass
class Player:
    """Chooses moves, and keeps count of what they cost."""

    name: str
    choose: Chooser
    seconds: list[float] = field(default_factory=list)
    nodes: int = 0

    def move(self, game: Game, random: Random) -> Move:
        began = time.perf_counter()
        choice = self.choose(game, random)
        self.seconds.append(time.perf_counter() - began)
        self.nodes += choice.nodes
        return choice.move

    def costs(self) -> str:
        total = sum(self.seconds)
        return (
            f"{self.name}: {1000 * total / len(self.seconds):.1f} ms a move, at most "
            f"{1000 * max(self.seconds):.1f}; {self.nodes / total / 1e6:.1f} M nodes/s"
        )


def longest(position: Position, random: Random) -> Move:
    """Advance as far as possible, at random among equals, as someone new to the game does."""
    return max(position.legal_moves(), key=lambda move: (position.advance(move), random.random()))


def classic(position: Position, random: Random) -> Move:
    return Classic().choose(position, random)


@contextmanager
def seated(name: str) -> Iterator[Player]:
    """Get a player ready, so that no start-up counts against their clock. See `HELP`."""
    who, limit = name.rsplit("@", 1) if "@" in name else (name, "")
    effort = float(limit[:-1]) / 100 if limit.endswith("%") else 1.0
    ms = float(limit) if limit and not limit.endswith("%") else None
    if own := _own_player(who, ms and ms / 1000, effort):
        warm_up()
        yield Player(name, own)
        return
    pipe = subprocess.PIPE
    with subprocess.Popen(shlex.split(who), stdin=pipe, stdout=pipe, text=True) as program:
        chooser = _Program(program, ms)
        chooser(Game.begin(Position.start(2, Ruleset(Corners.CLOSED))), Random(0))
        yield Player(name, chooser)


def _own_player(who: str, seconds: float | None, effort: float) -> Chooser | None:
    def level(game: Game, random: Random) -> Choice:
        seed = random.getrandbits(32)
        return choose_move(game, Level(who), seed=seed, seconds=seconds, effort=effort)

    def table(game: Game, random: Random) -> Choice:
        params = LEVEL_PARAMS[Level.MASTER]._replace(evaluation=positional_heuristic)
        params = params.timed(seconds) if seconds else params
        return play_with_params(game, params.scaled(effort), random, Deadline.after(seconds))

    def careless(game: Game, random: Random) -> Choice:
        position = game.position
        forward = [move for move in position.legal_moves() if position.advance(move) > 0]
        if not forward or is_stuck(game, is_patient=False):
            return choose_move(game, Level.BEGINNER, seed=random.getrandbits(32))
        is_looking = random.random() < _CARELESS_ATTENTION
        return Choice(longest(position, random) if is_looking else random.choice(forward), 0, 1)

    own: dict[str, Chooser] = {
        "careless": careless,
        "longest": lambda game, random: Choice(longest(game.position, random), 0, 1),
        "greedy": lambda game, random: Choice(greedy(game.position, random), 0, 1),
        "minimax": lambda game, random: Choice(classic(game.position, random), 0, CLASSIC_DEPTH),
        "table": table,
    }
    return level if who in list(Level) else own.get(who)


@dataclass
class _Program:
    process: subprocess.Popen[str]
    ms: float | None

    def __call__(self, game: Game, _: Random) -> Choice:
        start = game.turns[0].before if game.turns else game.position
        request = {
            "do": "play",
            "position": write_position(start),
            "moves": [str(turn.move) for turn in game.turns],
            "corners": start.rules.corners,
            "level": Level.MASTER,
        } | ({"ms": self.ms} if self.ms else {})
        if start.rules.jumps is not Jumps.ADJACENT:  # An engine need not know the house rules.
            request["jumps"] = start.rules.jumps
        assert self.process.stdin
        assert self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline() or '{"error": "it has exited"}')
        if "error" in answer:
            raise RuntimeError(f"{self.process.args!r} did not move: {answer['error']}")
        path = read_path(answer["move"])
        return Choice(Move(path[0], path[-1]), answer.get("nodes", 0), answer.get("depth", 0))
