"""Games recorded with version 0.1.0 play out as they did."""

import json

import pytest

from tests.fixtures.released import read_text
from tests.mafia.traces import Playback, checksum

TRACES = [json.loads(line) for line in read_text("traces.jsonl.xz").splitlines()]
each_trace = pytest.mark.parametrize(
    "trace", TRACES, ids=[f"{trace['options']['SCENARIO']}-{trace['mode']}" for trace in TRACES]
)


def assert_plays_as_recorded(playback, steps):
    for command, recorded, views_checksum in steps:
        told, views = playback.play(*command)
        assert told == recorded, command
        assert checksum(views) == views_checksum, (command, views)


@each_trace
def test_the_same_commands_give_the_same_events_and_views(trace):
    assert_plays_as_recorded(Playback(trace), trace["steps"])
