"""The solver. It sees its own guesses and their feedback, never the secret.

See docs/contributors/solver.md.
"""

from engine.bulls.solver.candidates import Candidates, find_candidates
from engine.bulls.solver.strategies import Step, Strategy, next_guess, solve, warm_up, warm_up_long

__all__ = [
    "Candidates",
    "Step",
    "Strategy",
    "find_candidates",
    "next_guess",
    "solve",
    "warm_up",
    "warm_up_long",
]
