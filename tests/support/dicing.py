"""A group of people who roll dice, and loaded dice for them to roll."""

from itertools import cycle

import pytest

from bot.dice.source import DiceSource


class Table:
    def __init__(self, stage, logs):
        self.stage, self._logs = stage, logs
        self.ann, self.bo = stage.world.person("Ann"), stage.world.person("Bo", username="bo_the_bard")
        self.group = stage.world.group("Tavern", [self.ann, self.bo], forum=True)

    async def ask(self, text, person=None, **details):
        """The bot's one answer in the group."""
        (answer,) = await self.stage.say(person or self.ann, text, self.group, **details)
        return answer

    async def inline(self, text, person=None):
        query = (person or self.ann).inline(text, self.group)
        await self.stage.settle()
        assert query.answered
        return query

    async def forge(self, person, data, message):
        press = person.press_data(data, message)
        await self.stage.settle()
        return press

    def seat(self, name, **details):
        person = self.stage.world.person(name, **details)
        self.group.add(person)
        return person

    @property
    def usage(self):
        events = (event for event in self._logs if event["event"] == "usage")
        return [(event["command"], event["surface"], event["shape"]) for event in events]


@pytest.fixture(name="table")
def table_fixture(stage, logs):
    return Table(stage, logs)


def load_dice(monkeypatch, *faces):
    """From now on, rolls show these faces, round and round."""
    fair, coming = DiceSource.__init__, cycle(faces)
    monkeypatch.setattr(
        DiceSource, "__init__", lambda source, _draw: fair(source, lambda _sides: next(coming))
    )
