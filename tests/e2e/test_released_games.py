"""What version 0.1.0 left in a database and in chats still works."""

import msgspec
import pytest

from bot.telegram.mafia.released_buttons import unpack_preferences
from tests.fixtures.released import read_json
from tests.support.players import NAMES, Party
from tests.support.released import open_released

SAVED = read_json("database.json.xz")
PLAY_AGAIN = read_json("play-again.json")


class SavedParty(Party):
    def __init__(self, stage, name):
        self.saved, world = SAVED["rooms"][name], stage.world
        people = [world.person(name, id=id_) for name, id_ in zip(NAMES, self.saved["ids"], strict=False)]
        group = self.saved.get("group") and world.group("Friends", people, id=self.saved["group"])
        super().__init__(stage, people, group)

    def dealt(self, role):
        return self.people[self.saved["roles"].index(role)]

    async def press_old(self, person, label, *, private=False):
        """A button that the released bot sent. The sandbox lacks that message, so another stands in."""
        buttons = self.saved["private"][person.name] if private else self.saved["board"]
        chat = None if private else self.group
        await self.stage.say(person, "/count", chat)
        person.press_data(buttons[label], person.received(chat)[-1])
        await self.stage.settle()

    async def play_to_the_end(self):
        """Nobody acts, so the game ends by its quiet nights."""
        for _ in range(12):
            await self.say(self.host, "/mafia")
            await self.stage.wait(360, step=60)
            if "dicedon verify" in self.transcript:
                return
        pytest.fail("the game did not end")


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_each_saved_room_plays_on_to_its_ending(bare_stage, request, logs, database):
    stage = bare_stage
    names = ("lobby", "night", "trial", "table", "unsent")
    lobby, night, trial, table, unsent = (SavedParty(stage, name) for name in names)
    await open_released(
        stage, SAVED["tables"], database == "postgres" and request.getfixturevalue("postgres_url")
    )

    assert any("1. Ann: still in the queue" in message.text for message in unsent.people[1].received())

    for juror in trial.people:
        if juror is not trial.dealt("mafioso"):
            await trial.press_old(juror, "Guilty")
    assert "Town wins" in trial.transcript

    assert "locked up" in await night.whisper(night.dealt("doctor"), "/heal Ann")
    assert "Dee is suspicious" in await night.whisper(night.dealt("detective"), "/mafia role")
    await night.press_old(night.dealt("citizen"), "The town", private=True)
    await night.press_old(night.dealt("vigilante"), "Dee", private=True)
    for role in ("jailor", "doctor", "detective"):
        await night.whisper(night.dealt(role), "/sleep")
    for citizen in night.people[-2:]:
        await night.whisper(citizen, "/sleep")
    assert all(text in night.transcript for text in ("Gus was killed", "Town wins", "Predicted it: Bob"))

    await table.press_old(table.host, "↩️ Undo")
    await table.whisper(table.host, "/mafia")
    await stage.wait(1)
    await stage.press(table.host, "↩️ Undo")
    assert "Day 2" in table.board.text
    for label in ("Bob", "Guilty", "End the game and show the roles"):
        await stage.wait(1)
        await stage.press(table.host, label)
    assert "Town wins" in table.board.text

    await lobby.press_old(lobby.host, "Start")
    assert "Mafioso, 🧙\N{NO-BREAK SPACE}Witch, Lovers" in lobby.transcript
    for party in (lobby, unsent):
        await party.play_to_the_end()
    assert [event for event in logs if event["log_level"] == "error"] == []


async def test_a_released_play_again_button_brings_back_its_settings(stage):
    packed = next(data for data, carried in PLAY_AGAIN.items() if carried["options"]["LANG"] == "ru")
    ann = stage.world.person("Ann")
    party = Party(stage, [ann], stage.world.group("Friends", [ann]))
    await party.say(ann, "/count")
    ann.press_data(f"f:again:{'0' * 16}{packed}", ann.last(party.group))
    await stage.settle()
    options = await party.say(ann, "/opt")
    assert "DAY-TIME 240" in options
    assert "Настройки" in options


@pytest.mark.parametrize(("packed", "carried"), PLAY_AGAIN.items())
def test_released_settings_are_read_as_they_were_whatever_scenarios_there_are(depot, packed, carried):
    assert msgspec.json.decode(msgspec.json.encode(unpack_preferences(packed))) == {
        "options": carried["options"],
        "lineup": {"roles": carried["roles"], "attributes": carried["attributes"], "pinned": []},
    }
