"""People who play by pressing what they see, at random. They look at the ledger only to know when to stop."""

import asyncio
from typing import NamedTuple

from bot.i18n import LANGUAGES
from bot.mafia import SCENARIOS, Option
from tests.support.players import NAMES
from tests.support.random_taps import random_tap

_OGRE_HP = 900
_BLOWS = 20
_PATIENCE = 60
_ASK_AGAIN_AFTER = 15
_OPTIONS = {"VOTING": ["open", "trial", "runoff", "confirm"], "REVEAL": [0, 1], "SECRET-VOTE": [0, 1]}


class Whisper(NamedTuple):
    writer: int
    text: str


class Party:
    def __init__(self, world, ledger, chance, scenario, sleep=asyncio.sleep):
        self.world, self.ledger, self.chance, self.scenario = world, ledger, chance, scenario
        self.sleep = sleep
        self.seats = min(SCENARIOS[scenario].sizes, key=lambda size: abs(size - chance.randint(6, 9)))
        language = chance.choice(list(LANGUAGES))
        self.people = [world.person(name, language=language) for name in NAMES[: self.head_count()]]
        self.host, self.group = self.people[0], None
        self.whispers = {}
        """By the id of their update."""
        self._answered = set()

    def head_count(self):
        return 1

    @property
    def room(self):
        return self.ledger.room_of(self.host.id)

    async def play(self):
        await self.open()
        while not self.room.game.over:
            self.act()
            await self.sleep(self.chance.uniform(1, 4))

    async def insist(self, person, text, is_done):
        """As people do when the bot seems not to have heard."""
        while not (self.room and (is_done(self.room) or self.room.game.dealt)):
            person.say(text, self.group)
            update = self.world.updates.log[-1]
            for _ in range(_PATIENCE):
                await self.sleep(1)
                if update.id in self.ledger.handled:
                    break
            await self.sleep(0 if self.room and is_done(self.room) else _ASK_AGAIN_AFTER)

    async def set_option(self, name, value):
        await self.insist(self.host, f"/opt {name} {value}", lambda room: room.game.rules[name] == value)

    async def fill_and_start(self, invitation):
        await self.set_option(Option.SCENARIO, self.scenario)
        await self.set_option(Option.PACE, "fast")
        for name, values in _OPTIONS.items():
            if name not in SCENARIOS[self.scenario].fixed:
                await self.set_option(name, self.chance.choice(values))
        await asyncio.gather(*(self.join(person, invitation) for person in self.people[1:]))
        bots = f"/mafia bots {self.seats - len(self.people)}"
        await self.insist(self.host, bots, lambda room: len(room.game.players) == self.seats)
        await self.insist(self.host, "/start", lambda room: room.game.dealt)

    async def join(self, person, text):
        await self.insist(person, text, lambda room: room.seats(person.id))

    def act(self):
        suspect = str(self.room.game.phase.serial * 7 % self.seats + 1)
        for person in self.people:
            for message in [
                *person.received()[-3:],
                *(person.received(self.group)[-4:] if self.group else ()),
            ]:
                self._answer(person, message, suspect)
            if self.chance.random() < 0.02:
                person.say(text := f"psst{person.id}x{len(self.whispers)}x")
                self.whispers[self.world.updates.log[-1].id] = Whisper(person.id, text)

    def _answer(self, person, message, suspect):
        """Mostly once, and mostly against the same player, so that votes decide something."""
        buttons = [each.data for each in message.buttons if each.data]
        choices = [data for data in buttons if ":do:" in data] or [d for d in buttons if ":sure:" in d][-1:]
        seen = person, message, tuple(buttons)
        if self.chance.random() > (0.03 if seen in self._answered else 0.7):
            return
        self._answered.add(seen)
        if choices:
            likely = [data for data in choices if data.endswith(f" {suspect}")] * 3 * len(choices)
            person.press_data(self.chance.choice(choices + likely), message)
        if (own := [data for data in buttons if ":act:" in data]) and self.chance.random() < 0.2:
            person.press_data(own[0], message)


class InGroup(Party):
    def head_count(self):
        return self.chance.randint(4, 5)

    async def open(self):
        self.group = self.world.group("Friends", self.people)
        await self.insist(self.host, "/mafia", lambda _: True)
        # A host whom the bot failed to reach has been sent to the private chat.
        self.host.say("/start game")
        await self.fill_and_start("/register")


class InPrivate(Party):
    def head_count(self):
        return 3

    async def open(self):
        await self.insist(self.host, "/mafia private", lambda _: True)
        await self.fill_and_start(f"/mafia join {self.room.code}")


class AmongStrangers(Party):
    """A public game has no host, so it plays the default scenario."""

    def head_count(self):
        return 5

    async def open(self):
        await asyncio.gather(*(self.join(person, "/mafia public en fast") for person in self.people))


class Solo(Party):
    async def open(self):
        await self.insist(self.host, f"/mafia solo any {self.scenario}", lambda _: True)


class AtTable(Party):
    async def open(self):
        await self.insist(self.host, "/mafia table " + ", ".join(NAMES[: self.seats]), lambda _: True)
        await self.set_option(Option.SCENARIO, self.scenario)

    def act(self):
        for screen in [message for message in self.host.received() if message.buttons][-1:]:
            if tap := random_tap(self.chance, screen.buttons):
                self.host.press_data(tap[0], screen)


WAYS = [InGroup, InPrivate, AmongStrangers, Solo, AtTable]


class Fight:
    """Each blow is typed once and never checked on, so the Ogre's hit points count what the bot took."""

    def __init__(self, world, chance):
        self.master = world.person("Master")
        self.group = world.group("Dungeon", [self.master])
        self.chance = chance
        self.damage = 0

    @property
    def board(self):
        """The newest, since one that was in flight may have been sent twice."""
        boards = [each for each in self.master.received(self.group) if each.history[0].text.startswith("⚔️")]
        return boards[-1] if boards else None

    @property
    def counted_every_blow(self):
        return f"{_OGRE_HP - self.damage}/{_OGRE_HP}" in self.board.text

    async def open(self):
        while not self.board:
            self.master.say(f"/init Ann =18, Ogre =12 hp {_OGRE_HP}", self.group)
            await asyncio.sleep(_ASK_AGAIN_AFTER)
            for order in [each for each in self.master.received(self.group) if each.buttons][:1]:
                self.master.press(order.labels[0], order)
                await asyncio.sleep(_ASK_AGAIN_AFTER)

    async def play(self):
        await self.open()
        for _ in range(_BLOWS):
            self.damage += (blow := self.chance.randint(1, 5))
            self.master.say(f"/init hp Ogre -{blow}", self.group)
            await asyncio.sleep(self.chance.uniform(0, 10))
        self.master.say("/init end", self.group)
