"""A moderator with one phone, who knows only what its screen has shown."""

import re

from bot.i18n import translator, without_tags
from bot.mafia import SCENARIOS
from tests.support.players import NAMES, edit_roles


def _visible(text):
    return re.sub("[\u200f\u2060\u2068\u2069]", "", text)


class Moderator:
    def __init__(self, stage, language="en"):
        self.stage = stage
        self.person = stage.world.person("Moderator", language=language)
        self.t = translator(language)
        self.roles = {}
        self.said = []
        self.scenario = SCENARIOS["classic"]

    @classmethod
    async def with_names(cls, stage, names, *options, language="en"):
        moderator = cls(stage, language)
        await moderator.say("/mafia table " + ", ".join(names))
        moderator.names = list(names)
        for option in options:
            await moderator.say(f"/opt {option}")
            moderator.scenario = SCENARIOS.get(option.removeprefix("SCENARIO "), moderator.scenario)
        return moderator

    @classmethod
    async def at_nightfall(cls, stage, size=6, *options, roles=(), language="en"):
        moderator = await cls.with_names(stage, NAMES[:size], *options, language=language)
        if roles:
            await moderator.choose_roles(roles)
        await moderator.deal()
        return moderator

    @property
    def screen(self):
        return next(message for message in reversed(self.person.received()) if message.buttons)

    @property
    def text(self):
        return _visible(self.screen.text)

    @property
    def history(self):
        return _visible("\n".join(message.text for message in self.person.received()))

    @property
    def seated(self):
        return re.findall(r"^\d+\. (.*)$", self.text, re.MULTILINE)

    @property
    def to_say(self):
        quoted = re.findall(r"<blockquote>(.*?)</blockquote>", self.screen.html, re.DOTALL)
        return [_visible(without_tags(line)) for quote in quoted for line in quote.splitlines()]

    def the(self, role):
        return self.all(role)[0]

    def all(self, role):
        return [name for name, dealt in self.roles.items() if dealt == role]

    def offers(self, key):
        return self.t.plain(key) in self.screen.labels

    async def say(self, text):
        return "\n".join(message.text for message in await self.stage.say(self.person, text))

    async def tap(self, *labels):
        """Each is a button's label, or its key in the catalogues."""
        for label in labels:
            shown = self.t.plain(label) if label.startswith(("table.", "mafia.")) else label
            self.said += self.to_say
            self.stage.clock.advance(1)  # any sooner is a double tap
            await self.stage.press(self.person, shown, self.screen)

    async def tap_first(self):
        await self.tap(self.screen.labels[0])

    async def choose_roles(self, roles):
        await self.tap("mafia.button.roles")
        edit_roles(self.person, self.screen, roles)
        await self.stage.settle()
        await self.tap("mafia.button.done")

    def _called(self, role):
        return self.t(f"roles.{self.scenario.role[role].key}.name")

    async def deal(self):
        await self.tap("table.button.deal")
        for name in self.names:
            await self.tap_first()
            [self.roles[name]] = [
                role.id
                for role in self.scenario.roles
                if f"<b>{self._called(role.id)}</b>" in self.screen.html
            ]
            await self.tap("table.button.hide")
        await self.tap("table.button.begin")

    async def deal_by_hand(self, **holders):
        """Each role with its holder, or a tuple of them. The others are Citizens."""
        seats = {role: [held] if isinstance(held, str) else list(held) for role, held in holders.items()}
        self.roles = dict.fromkeys(self.names, "citizen")
        await self.tap("table.button.by_hand")
        while not self.offers("table.button.hand_begin"):
            asked = self.text.splitlines()[-1]
            role = next(each for each in seats if asked.endswith(f" {self._called(each)}"))
            self.roles[name := seats[role].pop(0)] = role
            await self.tap(name)
        await self.tap("table.button.hand_begin")

    async def foul(self, name):
        await self.tap("table.button.foul")
        await self.tap(next(label for label in self.screen.labels if label.startswith(name)))

    async def count(self, *hands):
        """Enters these, gives the rest no votes, and announces the result."""
        await self.tap(*map(self.t.number, hands))
        while not self.offers("table.button.counted"):
            await self.tap(
                "table.button.no_more_votes"
                if self.offers("table.button.no_more_votes")
                else self.t.number(0)
            )
        await self.tap("table.button.counted")

    async def night(self, *targets):
        """Up to the round, with these choices in turn and then nobody. Returns the pages."""
        pages, targets = [], list(targets)
        while not self.offers("table.button.dawn"):
            pages.append(self.text)
            if self.offers("table.button.next"):
                await self.tap("table.button.next")
            else:
                await self.tap((targets and targets.pop(0)) or "mafia.button.nobody")
        assert not targets
        return pages

    async def to_day(self, *targets):
        await self.night(*targets)
        await self.tap("table.button.dawn")


def woken(pages):
    return [name for page in pages for name in re.findall(r"^(.*), open your eyes", page, re.MULTILINE)]
