"""Games saved by version 0.1.0 are upgraded, and go on as they would have."""

import msgspec
import pytest

from bot.mafia import Game, is_playable, upgrade_game
from tests.mafia.scenes import Lobby
from tests.mafia.test_released_traces import TRACES, assert_plays_as_recorded
from tests.mafia.traces import Playback


@pytest.mark.parametrize("trace", [trace for trace in TRACES if trace["saves"]])
def test_a_saved_game_of_format_1_plays_on_as_recorded(trace):
    [(saved_after, saved)] = trace["saves"].items()
    before, after = trace["steps"][: int(saved_after)], trace["steps"][int(saved_after) :]
    unbroken, resumed = Playback(trace), Playback(trace)
    for playback in (unbroken, resumed):
        assert_plays_as_recorded(playback, before)
    resumed.game = msgspec.json.decode(msgspec.json.encode(upgrade_game(saved, 1)), type=Game)
    for playback in (unbroken, resumed):
        assert_plays_as_recorded(playback, after)
    assert (resumed.game.rolls, resumed.game.nights) == (unbroken.game.rolls, unbroken.game.nights)


def test_a_game_of_an_unknown_scenario_or_a_later_revision_is_not_playable():
    game = Lobby(4).game
    assert is_playable(game)
    for newer in ({"revision": 2}, {"scenario": "unheard_of"}):
        game.rules = msgspec.structs.replace(Lobby(4).game.rules, **newer)
        assert not is_playable(game)
