"""The kernels, in stages that can be compiled apart: `python -m engine.warming STAGE`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.bulls import solver
from engine.checkers import search

SOLVER_STAGE = "solver"
STAGES: dict[str, Callable[[], None]] = {
    SOLVER_STAGE: solver.warm_up,
    **{f"search-{seats}": partial(search.warm_up, [seats]) for seats in search.SEATS_WITH_A_SEARCH},
}
"""By name: what loads a stage's kernels, compiling any that is not in the cache."""

if __name__ == "__main__":
    # No kernel needs SciPy, but Numba would import it if it is installed, which takes 8 MB.
    sys.modules["scipy.linalg"] = None  # type: ignore[assignment]
    with suppress(KeyboardInterrupt):
        STAGES[sys.argv[1]]()
