"""People who play city or sport in Russian, by buttons, in a group or through private chats."""

from bot.hosting.runner import GRACE
from bot.i18n import translator
from tests.support.players import Party

NAMES = "Аня Борис Вера Глеб Даша Егор Женя Зоя Илья Катя Лев Маша Никита Оля Петя Рита".split()  # noqa: SIM905
RUSSIAN = translator("ru")


class RussianParty(Party):
    @classmethod
    async def dealt(cls, stage, scenario, size, *, in_group=True, paced=False):
        await stage.wait(GRACE)  # a bot that has just started stretches every deadline
        names = [*NAMES, *(f"Гость {number}" for number in range(size))][:size]
        if in_group:
            party = await cls.in_group(stage, size, names=names, language="ru", bot_admin=True)
        else:
            party = cls(stage, [stage.world.person(name, language="ru") for name in names])
            code = (await party.whisper(party.host, "/mafia private")).partition("/mafia join ")[2].split()[0]
            for person in party.people[1:]:
                await party.whisper(person, f"/mafia join {code}")
        await party.say(party.host, f"/opt SCENARIO {scenario}")
        if paced:
            await stage.pace()
            await stage.wait(GRACE)
        await party.say(party.host, "/start")
        return party

    def all(self, role):
        """Those whose card describes the role of this key. Names repeat between scenarios."""
        described = RUSSIAN.plain(f"roles.{role}.ability")
        return [person for person in self.people if described in self.told(person)]

    def the(self, role):
        return self.all(role)[0]

    def told(self, person):
        return "\n".join(message.text for message in person.received())

    async def press(self, person, label):
        """On the board. Returns the press's answer."""
        return (await self.stage.press(person, label, self.group)).text

    async def choose(self, person, *labels):
        """On their newest private prompt that has each button."""
        for label in labels:
            await self.stage.press(person, label)

    async def all_press(self, people, label):
        for person in people:
            person.press(label, self.group)
        await self.stage.settle()
