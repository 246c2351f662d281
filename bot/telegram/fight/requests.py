"""Carries out one person's command or press on a fight: once, in one transaction, with their rights."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar

from aiogram.types import User

from bot.dice.tracker import Person, Reason, TrackerError
from bot.store.database import Transaction
from bot.telegram.admins import is_admin
from bot.telegram.delivery.pacer import Traffic
from bot.telegram.fight.saving import Fight, SavedFight, Venue
from bot.telegram.updates.incoming import IncomingMessage, Press, Services, topic_of

T = TypeVar("T")


class _RightsUnknownError(Exception):
    pass


@dataclass(frozen=True)
class Request:
    services: Services
    update_id: int
    venue: Venue
    person: Person
    traffic: Traffic

    @classmethod
    def of_message(cls, incoming: IncomingMessage) -> Self:
        message, person = incoming.message, _person(incoming.user)
        if written_as := message.sender_chat:
            person = Person(written_as.id, (written_as.full_name,), is_admin=written_as.id == message.chat.id)
        return cls(
            incoming.services,
            incoming.update_id,
            Venue(message.chat.id, topic_of(message)),
            person,
            incoming.traffic,
        )

    @classmethod
    def of_press(cls, press: Press, venue: Venue) -> Self:
        return cls(press.services, press.update_id, venue, _person(press.user), press.traffic)

    async def with_rights(self) -> Person:
        """Asks Telegram each time, since admins come and go."""
        person = self.person
        return person._replace(is_admin=await is_admin(self.services.api, self.venue.chat_id, person.id))

    async def run(self, work: Callable[[SavedFight, Person], T], *, needs_rights: bool = True) -> T | None:
        """None for a repeated update. After a `TrackerError`, nothing has changed."""
        try:
            return await self._transact(work, self.person, rights_known=not needs_rights)
        except _RightsUnknownError:
            return await self._transact(work, await self.with_rights(), rights_known=True)

    async def _transact(
        self, work: Callable[[SavedFight, Person], T], person: Person, rights_known: bool
    ) -> T | None:
        language = await self.services.languages.saved(self.venue.chat_id)

        def change(tx: Transaction) -> tuple[T | None, set[bytes]]:
            saved = SavedFight(
                tx, self.venue, self.services.clock.now(), by_outsider=self.traffic is Traffic.OUTSIDER
            )
            if not saved.count_update(self.update_id):
                return None, set()
            if saved.fight:
                if not (rights_known or saved.fight.tracker.is_run_by(person)):
                    raise _RightsUnknownError
                saved.fight.tracker.recognise(person)
            outcome = work(saved, person)
            if saved.fight:
                saved.fight.tracker.recognise(person)
                saved.fight.language = language or saved.fight.language
            saved.save()
            return outcome, saved.chats_to_wake

        outcome, chats = await self.services.database.transact(change)
        self.services.wake_outbox(chats)
        return outcome


def running(saved: SavedFight) -> Fight:
    if saved.fight is None:
        raise TrackerError(Reason.NO_FIGHT)
    return saved.fight


async def follow_upgrade(services: Services, old_id: int, new_id: int) -> None:
    """A basic group has no topics, so there is one fight at most."""

    def move(tx: Transaction) -> set[bytes]:
        old, new = (
            SavedFight(tx, Venue(chat_id, None), services.clock.now()) for chat_id in (old_id, new_id)
        )
        if old.fight and not new.fight:
            new.adopt(old.fight)
            new.save()
        old.forget()
        return new.chats_to_wake

    services.wake_outbox(await services.database.transact(move))


def _person(user: User) -> Person:
    names = (user.first_name, user.full_name, user.username)
    return Person(user.id, tuple(filter(None, names)), user.username)
