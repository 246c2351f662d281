"""What all tabs share: one group, its people, and how far each has read."""

from bot.sandbox.chats import Chat
from bot.sandbox.errors import NotPossible
from bot.sandbox.people import Person
from bot.sandbox.world import World

MAX_PEOPLE = 40
MAX_NAME = 64
_REGULARS = (("Ann", "ann", "en"), ("Bo", "bob", "en"), ("Катя", "katya", "ru"), ("دارا", "dara", "fa"))


class Room:
    def __init__(self, world: World) -> None:
        self.world = world
        self.people = [
            world.person(name, username=username, language=language) for name, username, language in _REGULARS
        ]
        self.group = world.group("Game night", self.people, owner=self.people[0])
        self._read_up_to: dict[tuple[Person, Chat], int] = {}

    def add_person(self, name: str, language: str) -> Person:
        """A newcomer has not started the bot, so deep links can be tried with one."""
        if not 0 < len(name) <= MAX_NAME or len(self.people) == MAX_PEOPLE:
            raise NotPossible("the name does not fit, or the group is full")
        person = self.world.person(name, language=language, started=False)
        self.people.append(person)
        person.join(self.group)
        return person

    def chats_of(self, person: Person) -> dict[str, Chat]:
        return {"group": self.group, "private": person.private}

    def unread(self, person: Person, chat: Chat) -> int:
        mark = self._read_up_to.get((person, chat), 0)
        return sum(message.serial > mark and message.sender is not person for message in person.sees(chat))

    def mark_read(self, person: Person, chat: Chat) -> None:
        if self.unread(person, chat):
            self._read_up_to[person, chat] = self.world.next_serial()
            self.world.changed()
