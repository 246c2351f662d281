"""People playing Mafia as users do: they know only what the bot has shown them."""

import hashlib
import itertools
import re
from functools import cache

from bot.i18n import translator
from bot.mafia import SCENARIOS, all_roles

NAMES = "Ann Bob Cyd Dee Eli Fay Gus Hal Ivy Jo Kim Lou Max Ned Oz Pam".split()  # noqa: SIM905


def fix_seeds(monkeypatch, label="seed"):
    """Makes the deals of the games to come repeatable."""
    seeds = (hashlib.sha256(f"{label} {number}".encode()).digest() for number in itertools.count())
    monkeypatch.setattr("bot.hosting.preferences.new_seed", lambda: next(seeds))


def label(person, key):
    return translator(person.language).plain(key)


def heard(people, words):
    return [person for person in people if any(words in message.text for message in person.received())]


def declared(role):
    return all_roles()[role][1]


def side_of(role):
    return declared(role).faction.side


@cache
def _card_openings(language, *_scenarios):
    """Of roles that share a name and an emoji, the one declared first. A test may add a scenario."""
    t, roles = translator(language), reversed(all_roles().items())
    return {f"<b>{t(f'roles.{key}.name')}</b> {role.emoji}": key for key, (_, role) in roles}


def role_of(person):
    """From the latest role card in their private chat."""
    cards = _card_openings(person.language, *SCENARIOS)
    for message in reversed(person.received()):
        for opening, role in cards.items():
            if message.html.startswith(opening):
                return role
    raise AssertionError(f"{person} has no role card")


def choice_buttons(message, verb):
    return [button for button in message.buttons if f":do:{verb} " in (button.data or "")]


def edit_roles(host, menu, roles):
    """Presses the role editor's buttons so that only these roles and Citizens are left."""
    prefix = ":".join(menu.buttons[0].data.split(":")[:4])
    removals = [f"{role} -" for role in all_roles() if declared(role).emoji in menu.text] * 3
    for change in [*removals, *(f"{role} +" for role in roles)]:
        host.press_data(f"{prefix}:count:{change}", menu)


class Party:
    """The players of one game, in seat order. With no group they play in their private chats."""

    def __init__(self, stage, people, group=None):
        self.stage = stage
        self.people = people
        self.group = group
        self.host = people[0]
        self.dead = []

    @classmethod
    async def in_group(cls, stage, size=6, *, names=None, options=(), language="en", **group_details):
        """A lobby that everyone has joined."""
        names = names or [*NAMES, *(f"Extra {number}" for number in range(size))][:size]
        people = [stage.world.person(name, language=language) for name in names]
        party = cls(stage, people, stage.world.group("Friends", people, **group_details))
        await party.say(party.host, "/mafia")
        for person in people[1:]:
            person.press(label(person, "mafia.button.join"), party.group)
        await stage.settle()
        for option in options:
            await party.say(party.host, f"/opt {option}")
        return party

    @classmethod
    async def in_private(cls, stage, size, *commands):
        """A private game's lobby that everyone has joined, after these commands from its host."""
        party = cls(stage, [stage.world.person(name) for name in NAMES[:size]])
        await party.whisper(party.host, "/mafia")
        await stage.press(party.host, "Private game")
        party.code, party.link = re.search(r"/mafia join (\w+).*\n(\S+)", party.board.text).groups()
        for person in party.people[1:]:
            await party.whisper(person, f"/mafia join {party.code.lower()}")
        for command in commands:
            await party.whisper(party.host, command)
        return party

    @classmethod
    async def playing(cls, stage, size=6, start="/start", **details):
        """A game in its first night."""
        party = await cls.in_group(stage, size, **details)
        await party.say(party.host, start)
        return party

    @property
    def living(self):
        return [person for person in self.people if person not in self.dead]

    @property
    def mafia(self):
        return [person for person in self.living if side_of(role_of(person)) == "mafia"]

    @property
    def town(self):
        return [person for person in self.living if side_of(role_of(person)) == "town"]

    @property
    def citizens(self):
        return [person for person in self.living if role_of(person) == "citizen"]

    def the(self, role):
        return next(person for person in self.people if role_of(person) == role)

    @property
    def transcript(self):
        """All that the bot has told everyone, as the host now sees it."""
        return "\n".join(message.text for message in self.host.received(self.group))

    @property
    def board(self):
        return next(message for message in reversed(self.host.received(self.group)) if message.buttons)

    async def say(self, person, text, **details):
        """In the group. Returns the bot's new messages there, as one text."""
        return "\n".join(
            message.text for message in await self.stage.say(person, text, self.group, **details)
        )

    async def insist(self, person, text, **details):
        """Says it where the game is played, and confirms it. Returns the bot's new messages there."""
        await self.say(person, text, **details)
        return "\n".join(message.text for message in await self.stage.confirm(person, self.group))

    async def whisper(self, person, text):
        return "\n".join(message.text for message in await self.stage.say(person, text))

    async def start_with(self, *roles):
        """Deals these roles and Citizens, set through the role editor."""
        await self.stage.press(self.host, "Roles", self.group)
        edit_roles(self.host, self.board, roles)
        await self.say(self.host, "/start")

    def tap(self, person, verb, target=None, chat=None):
        """Presses the newest button for this choice, in private unless a chat is given."""
        seat = self.people.index(target) + 1 if target else 0
        for message in reversed(person.received(chat)):
            for button in choice_buttons(message, verb):
                if button.data.endswith(f" {seat}"):
                    return person.press_data(button.data, message)
        raise AssertionError(f"{person} has no button to {verb} {target}")

    async def night(self, victim=None, acts=None):
        """The mafia choose `victim`, those in `acts` do as it says, and the rest sleep."""
        acts, mafia = acts or {}, self.mafia
        for person in self.living:
            if person in acts:
                self.tap(person, *acts[person])
            elif person in mafia and victim:
                self.tap(person, "kill", victim)
            else:
                self.tap(person, "sleep")
        await self.stage.settle()

    async def kill(self, victim):
        await self.night(victim)
        self.dead.append(victim)

    async def lynch(self, victim):
        """By open vote."""
        for person in self.living:
            self.tap(person, "vote", None if person is victim else victim, self.group)
        await self.stage.settle()
        self.dead.append(victim)

    async def try_and_lynch(self, accused):
        others = [person for person in self.living if person is not accused]
        for person in others:
            self.tap(person, "nominate", accused, self.group)
        await self.stage.settle()
        self.tap(accused, "rest", chat=self.group)
        await self.stage.settle()
        for person in others:
            self.tap(person, "guilty", chat=self.group)
        await self.stage.settle()
        self.dead.append(accused)
