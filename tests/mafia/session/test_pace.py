import pytest

from bot.mafia import SCENARIOS, Away, Back, Start
from tests.mafia.scenes import Lobby, Scene


@pytest.mark.parametrize(
    ("pace", "night", "day", "fast_night"),
    [("relaxed", 180, 360, 0), ("brisk", 90, 180, 1), ("fast", 60, 90, 1)],
)
def test_a_pace_sets_both_clocks_and_the_kind_of_night(pace, night, day, fast_night):
    scene = Scene("mafioso", scenario="classic", pace=pace)
    scene.expire()
    assert (scene.now, scene.game.phase.deadline - scene.now) == (night, day)
    assert scene.game.rules["FAST-NIGHT"] == fast_night


def test_a_fast_night_that_is_answered_at_once_lasts_a_rolled_15_to_30_seconds():
    def length(number):
        scene = Scene("mafioso", scenario="classic", pace="brisk", number=number)
        scene.act(scene.mafioso, "kill", scene.citizen)
        while scene.kind == "night":
            scene.wait(1)
        return scene.now

    assert set(map(length, range(200))) == set(range(15, 31))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_whoever_goes_away_has_a_minute_to_come_back(scenario):
    lobby = Lobby(10, scenario=scenario, auto_start=0)
    for command in (Start(1), Away(2), Away(3)):
        lobby.do(command)
    lobby.wait(59)
    lobby.do(Back(3))
    assert not lobby.game[2].gone
    lobby.wait(2)
    assert (lobby.game[2].gone, lobby.game[3].gone) == (True, False)
