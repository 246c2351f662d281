"""A worker may meet a game of a scenario that only a newer version knows."""

from bot.mafia import SCENARIOS
from tests.mafia.added.scenario import DEPOT
from tests.support.players import Party


async def test_such_a_game_is_left_alone_and_stops_no_other_games_clock(stage, depot, monkeypatch):
    newer = await Party.playing(stage, 6, options=["SCENARIO depot"])
    other = await Party.playing(stage, 4)
    monkeypatch.delitem(SCENARIOS, DEPOT.id)
    await stage.wait(185, step=5)
    assert (newer.board.text[:7], other.board.text[:5]) == ("Night 1", "Day 1")
    monkeypatch.setitem(SCENARIOS, DEPOT.id, DEPOT)
    await stage.wait(5)
    assert newer.board.text.startswith("Day 1")
