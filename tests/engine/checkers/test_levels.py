import pytest

from engine.checkers.levels import Level, anchors
from engine.checkers.ruleset import Corners, Jumps, Ruleset
from tests.engine.checkers.games import FIFTEEN, LONG, LONG_FIFTEEN, PLAY_ON


@pytest.mark.parametrize("corners", Corners)
def test_every_level_is_an_anchor_without_house_rules_and_the_harder_is_rated_higher(corners):
    ratings = anchors(Ruleset(corners))
    weakest_first = sorted(Level, key=ratings.__getitem__)
    assert weakest_first == ["beginner", "easy", "classic", "medium", "hard", "master"]
    assert ratings[Level.MEDIUM] == 1500


@pytest.mark.parametrize("rules", [LONG, FIFTEEN, LONG_FIFTEEN])
def test_a_house_rule_has_ratings_of_its_own_on_the_same_scale(rules):
    ratings = anchors(rules)
    assert ratings[Level.BEGINNER] < ratings[Level.EASY] < ratings[Level.MEDIUM] == 1500
    assert Level.CLASSIC not in ratings


@pytest.mark.parametrize("rules", [PLAY_ON, Ruleset(Corners.CLOSED, Jumps.LONG)])
def test_rules_that_were_not_measured_have_no_anchors(rules):
    assert anchors(rules) == {}
