"""Plays ten-player rounds with pacing on, and prints as JSON how many calls of each kind they took.

`benchmarks.messages` runs this file in two checkouts, so it uses only what the released one has too.
"""

import asyncio
import json
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.players import Party, role_of
from tests.support.stage import Stage

# Spelled out, since the release has no PACE.
PACES = {"relaxed": [], "brisk": ["NIGHT-TIME 90", "DAY-TIME 180", "FAST-NIGHT 1"]}
SECONDS_BETWEEN_VOTES = (3, 12)
SECONDS_BETWEEN_NIGHT_TAPS = 3
SECONDS_OF_TALK = 30


class Round:
    """From one nightfall up to the next, which the day's last vote brings."""

    def __init__(self, party: Party, pace: str, vote_gap: int) -> None:
        self._party, self._stage = party, party.stage
        self._pace, self._vote_gap = pace, vote_gap

    async def night(self, *, saved: bool) -> None:
        party = self._party
        victim, (suspect, *_) = party.citizens[0], party.mafia
        moves = {
            "mafioso": ("kill", victim),
            "doctor": ("heal", victim if saved else suspect),
            "detective": ("check", suspect),
            "citizen": ("sleep",) if self._pace == "relaxed" else None,
        }
        await self._wait(10)
        for person in party.living:
            if move := moves[role_of(person)]:
                party.tap(person, *move)
                await self._wait(SECONDS_BETWEEN_NIGHT_TAPS)
        party.dead += [] if saved else [victim]
        await self._wait(20 + SECONDS_OF_TALK)

    async def all_votes_but_one(self) -> None:
        party = self._party
        self._accused = party.citizens[-1]
        for person in party.living:
            if person is not self._accused:
                party.tap(person, "vote", self._accused, party.group)
                await self._wait(self._vote_gap)

    def last_vote(self) -> None:
        self._party.tap(self._accused, "vote", None, self._party.group)
        self._party.dead.append(self._accused)

    async def _wait(self, seconds: int) -> None:
        await self._stage.wait(seconds, step=1)


async def calls_of_a_round(stage: Stage, pace: str, vote_gap: int, *, first: bool) -> Counter[str]:
    """The first round includes the deal. For a later one eleven sit down, and ten reach night 2."""
    party = await Party.in_group(stage, 10 if first else 11, options=PACES[pace])
    await stage.restart(send_rate=30)
    stage.world.flood.enabled = True
    played, before = Round(party, pace, vote_gap), Counter(stage.world.call_counts)
    party.host.say("/start 2", party.group)
    await stage.wait(1)
    if not first:
        await played.night(saved=True)
        await played.all_votes_but_one()
        before = Counter(stage.world.call_counts)
        played.last_vote()
    await played.night(saved=False)
    await played.all_votes_but_one()
    calls = Counter(stage.world.call_counts) - before
    played.last_vote()
    await stage.wait(10, step=1)
    assert party.board.text.startswith(f"Night {2 if first else 3}"), "the round did not run its course"
    return calls


async def main() -> None:
    rows = []
    for pace in PACES:
        for first in (False, True):
            for vote_gap in SECONDS_BETWEEN_VOTES:
                with tempfile.TemporaryDirectory() as folder:
                    async with Stage(Path(folder)) as stage:
                        await stage.start()
                        calls = await calls_of_a_round(stage, pace, vote_gap, first=first)
                rows.append({"pace": pace, "first": first, "vote_gap": vote_gap, "calls": calls})
    print(json.dumps(rows))


if __name__ == "__main__":
    asyncio.run(main())
