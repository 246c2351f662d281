"""Takes a person out of every tracker that names them, and erases a chat's."""

from functools import partial

from bot.store.database import Transaction
from bot.telegram.fight.saving import SavedFight, Venue, fights_naming
from bot.telegram.updates.incoming import Services


async def forget_in_fights(services: Services, subject: int, username: str | None = None) -> None:
    """`subject` is a person or a group."""
    now, username = services.clock.now(), username and username.lower()

    def forget(venue: Venue, expires_at: float, tx: Transaction) -> set[bytes]:
        saved = SavedFight(tx, venue, now)
        if venue.chat_id == subject:
            saved.forget()
        else:
            saved.forget_person(subject, username, expires_at)
        return saved.chats_to_wake

    subjects: list[int | str] = [subject, username] if username else [subject]
    venues = await services.database.transact(lambda tx: fights_naming(tx, subjects, now))
    for venue, expires_at in venues.items():
        services.wake_outbox(await services.database.transact(partial(forget, venue, expires_at)))
