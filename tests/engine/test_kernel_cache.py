"""Whatever is on the disk, a kernel runs."""

import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import numba
import pytest

import engine

MODULE = """
from engine.kernel_cache import cached_kernel

@cached_kernel
def double(number):
    return 2 * number
"""
WARM_AND_PLAY = """
from random import Random

from numba.core import event

from engine.bulls import coach, opponent, solver
from engine.bulls.codes import Mode, Variant
from engine.checkers.board import SEATING
from engine.checkers.levels import Level
from engine.checkers.search import choose_move, judge_move
from engine.warming import STAGES
from tests.engine.checkers.games import LONG, greedy_game

with event.install_recorder("numba:compile") as compilations:
    for load in STAGES.values():
        load()
assert not compilations.buffer

with event.install_recorder("numba:compiler_lock") as loads:
    for secret in ("4271", "112233", "lamp", "qzqzx"):
        solver.solve(secret)
    coach.review(Variant(Mode.WORDS), "lamp", ["cats", "lamp"])
    for skill in opponent.Skill:
        opponent.duel_guess(skill, Variant(Mode.WORDS), [], Random(0))
    for seats in SEATING:
        game = greedy_game(seats, seats, LONG)
        for level in (Level.BEGINNER, Level.MEDIUM, Level.MASTER):
            move = choose_move(game, level, effort=0.001).move
        judge_move(game, move)
assert not loads.buffer
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Import a kernel afresh and run it, as each start does, and say where its code came from."""
    source = tmp_path / "install/doubling.py"
    source.parent.mkdir()
    source.write_text(MODULE)
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.syspath_prepend(source.parent)

    def start():
        monkeypatch.delitem(sys.modules, "doubling", raising=False)
        double = import_module("doubling").double
        assert double(21) == 42
        return "loaded" if double.stats.cache_hits else "compiled"

    return start


@pytest.fixture
def homeless(start, tmp_path, monkeypatch):
    """Files stand where the folders would go, which stops even root."""
    (tmp_path / "install/__pycache__").touch()
    (tmp_path / "home").touch()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("share_left", [0, 0.5])
def test_a_file_that_was_cut_short_is_compiled_again_once(start, tmp_path, files, share_left):
    assert [start(), start()] == ["compiled", "loaded"]
    [file] = tmp_path.rglob(files)
    os.truncate(file, int(share_left * file.stat().st_size))
    assert [start(), start()] == ["compiled", "loaded"]


@pytest.mark.skipif(sys.platform == "win32", reason="its cache is not under HOME")
@pytest.mark.usefixtures("homeless")
class TestWithNeitherInstallNorHomeToWriteTo:
    def test_a_temporary_folder_keeps_the_kernel(self, start):
        assert [start(), start()] == ["compiled", "loaded"]

    def test_a_folder_that_others_can_write_to_is_not_trusted(self, start, tmp_path):
        start()
        [folder] = (tmp_path / "temporary").iterdir()
        folder.chmod(0o777)
        assert [start(), start()] == ["compiled", "compiled"]


def test_the_stages_load_from_the_cache_and_leave_no_kernel_for_play_to_load():
    root = Path(engine.__file__).parents[1]
    subprocess.run([sys.executable, "-c", WARM_AND_PLAY], cwd=root, check=True)
