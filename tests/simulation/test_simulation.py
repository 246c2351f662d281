"""A few seeds of the fault simulation, and faults planted to show that it fails. See benchmarks/faults.py."""

import pytest

from bot.mafia import Crowd, Seat
from bot.store.rooms import Rooms
from bot.telegram.mafia.presenters.readers import Readers
from bot.telegram.updates.intake import Arrival, Intake
from tests.simulation.checks import BrokenGuarantee
from tests.simulation.parties import InGroup, InPrivate
from tests.simulation.run import simulate
from tests.simulation.troubles import Mishap, Point


def test_every_way_to_play_keeps_the_guarantees():
    counts = simulate(1).counts
    assert counts["games"] == 5
    assert all(counts[trouble] for trouble in (*Point, *Mishap, "repeated updates", "secrets looked for"))


def test_a_seed_replays_exactly():
    assert simulate(10, [InPrivate]) == simulate(10, [InPrivate])


def forget_receipts(monkeypatch):
    monkeypatch.setattr(Rooms, "note_update", lambda *_: True)


def confirm_before_handling(monkeypatch):
    async def store_nothing(*_):
        pass

    monkeypatch.setattr(Intake, "make_safe", store_nothing)
    monkeypatch.setattr(Arrival, "safe", True)


def tell_everyone(monkeypatch):
    def too_many(readers, audience, of=Readers.of):
        chats = of(readers, audience)
        return of(readers, Crowd.EVERYONE) if chats and isinstance(audience, Seat) else chats

    monkeypatch.setattr(Readers, "of", too_many)


@pytest.mark.parametrize(
    ("plant", "way", "broken"),
    [
        (forget_receipts, InPrivate, "an update counted twice"),
        (confirm_before_handling, InPrivate, "an update was lost"),
        (tell_everyone, InGroup, "a secret reached a wrong chat"),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, plant, way, broken):
    plant(monkeypatch)
    with pytest.raises(BrokenGuarantee, match=broken):
        simulate(0, [way])
