"""Whatever people do, they are answered, nothing is logged as an error, and nothing is damaged."""

from random import Random

import pytest

from tests.monkey import Monkey


@pytest.mark.parametrize("seed", range(4))
async def test_three_people_use_anything_that_is_offered(world, seed):
    monkey = Monkey(world, Random(seed))
    for _ in range(200):
        await monkey.step()
    assert len(monkey.used) > 20

    await world.restart()
    assert world.sql("PRAGMA integrity_check") == [("ok",)]
    assert world.sql("PRAGMA foreign_key_check") == []
    assert world.sql("SELECT id FROM games WHERE shown_revision < revision") == []
    assert world.sql("SELECT game_id FROM moves GROUP BY 1 HAVING max(number) != count(*)") == []
    assert world.sql("SELECT * FROM tallies WHERE won + drawn > played") == []
