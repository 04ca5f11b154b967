import subprocess
import sys

STATS_CHART = """
import sys
from render.stats.histogram import HistogramLabels, guess_counts_png

guess_counts_png({1: 1}, HistogramLabels("", str, str))
assert "numba" not in sys.modules
"""

EVERY_MODULE = """
import gc, importlib, pkgutil
from numba.core.dispatcher import Dispatcher
import render

for module in pkgutil.walk_packages(render.__path__, "render."):
    importlib.import_module(module.name)
kernels = [each for each in gc.get_objects() if issubclass(type(each), Dispatcher)]
assert kernels and not any(kernel.signatures for kernel in kernels)
"""

SHARED_MODULES = """
import importlib, pkgutil, sys
import render

for module in pkgutil.iter_modules(render.__path__, "render."):
    if not module.ispkg:
        importlib.import_module(module.name)
assert not {"engine", "render.bulls", "render.checkers", "render.stats"} & set(sys.modules)
"""


def succeeds(program):
    return subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_the_stats_chart_needs_no_numba():
    assert succeeds(STATS_CHART)


def test_importing_compiles_nothing():
    assert succeeds(EVERY_MODULE)


def test_shared_drawing_knows_no_game():
    assert succeeds(SHARED_MODULES)
