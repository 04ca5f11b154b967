"""An upgrade must never run kernels that were compiled from older sources."""

import shutil
import subprocess
import sys
from pathlib import Path

import engine

CALLER = """
from engine.checkers.search.callee import answer
from engine.checkers.search.compiler import kernel

@kernel
def ask():
    return answer()

print(ask(), "loaded" if ask.stats.cache_hits else "compiled")
"""
CALLEE = """
from engine.checkers.search.compiler import kernel

@kernel
def answer():
    return {}
"""


def test_a_kernel_is_rebuilt_when_one_that_it_calls_in_another_file_changes(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "bulls")
    shutil.copytree(Path(engine.__file__).parent, tmp_path / "engine", ignore=ignored)
    package = tmp_path / "engine/checkers/search"
    (package / "caller.py").write_text(CALLER)

    def run_with_answer(answer):
        (package / "callee.py").write_text(CALLEE.format(answer))
        command = [sys.executable, "-B", "-m", "engine.checkers.search.caller"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    assert run_with_answer(1) == "1 compiled"
    assert run_with_answer(2) == "2 compiled"
