"""Games recorded with version 0.1.0 play out as they did."""

import json

import pytest

from tests.fixtures.released import read_text
from tests.mafia.traces import Playback, checksum

TRACES = [json.loads(line) for line in read_text("traces.jsonl.xz").splitlines()]


def assert_plays_as_recorded(playback, steps):
    for command, recorded, views_checksum in steps:
        told, views = playback.play(*command)
        assert told == recorded, command
        assert checksum(views) == views_checksum, (command, views)


@pytest.mark.parametrize("trace", TRACES, ids=lambda trace: f"{trace['options']['SCENARIO']}-{trace['mode']}")
def test_the_same_commands_give_the_same_events_and_views(trace):
    assert_plays_as_recorded(Playback(trace), trace["steps"])
