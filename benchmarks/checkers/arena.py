"""Match any two players: `python -m benchmarks.checkers.arena --help`."""

from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from engine.checkers.board import MARBLES, SEATING
from engine.checkers.ruleset import Corners, Finish, Jumps, Ruleset
from engine.errors import Refusal
from harness.checkers.matches import Tally, elo, match
from harness.checkers.players import HELP, seated


def arena(
    player: Annotated[str, typer.Argument(help=HELP)],
    rival: Annotated[str, typer.Argument(help="Likewise. It takes every other seat.")],
    games: Annotated[int, typer.Option(min=1)] = 100,
    seats: int = 2,
    corners: Corners = Corners.OPEN,
    jumps: Jumps = Jumps.ADJACENT,
    marbles: int = MARBLES,
    finish: Finish = Finish.FIRST,
    seed: int = 0,
) -> None:
    """Play random openings, each from every seat, and report the first player's score."""
    if seats < 2 or seats not in SEATING:
        raise typer.BadParameter("There are 2, 3, 4 or 6 seats.")
    try:
        rules = Ruleset(corners, jumps, marbles, finish)
        rules.check_seats(seats)
    except Refusal as refusal:
        raise typer.BadParameter(str(refusal)) from None
    tally, console = Tally(), Console(stderr=True)
    with seated(player) as first, seated(rival) as second:
        results = match(first, second, games, seats, rules, seed)
        for game, corner in track(
            results, "Playing", games, console=console, transient=True, auto_refresh=False
        ):
            tally.add(game, corner)
    print(f"{seats} seats, corners {corners}, jumps {jumps}, {marbles} marbles, finish {finish}")
    print(f"{player} against {rival}: {tally}")
    if seats == 2:
        low, high = map(elo, tally.interval())
        print(f"  Elo {elo(tally.score):+.0f} ({low:+.0f} to {high:+.0f})")
    else:
        print(f"  {tally.score * seats:.2f} times its fair share")
    print(f"  {first.costs()}\n  {second.costs()}")


if __name__ == "__main__":
    typer.run(arena)
