"""Finds the player whom a typed command means."""

from aiogram.types import Message

from bot.hosting.host import DeniedError
from bot.telegram.mafia.names import folded, full_name
from bot.telegram.mafia.views.words import Words, listed
from bot.telegram.text import user_text

NOBODY = "*"


def pointed_at(message: Message, replied_to: Message | None, typed: str) -> int | None:
    """The user whom a mention links or, if nothing is typed, whose message is replied to."""
    for entity in message.entities or ():
        if entity.user:
            return entity.user.id
    author = replied_to.from_user if replied_to and not typed else None
    return author.id if author and not author.is_bot else None


def find_target(words: Words, typed: str, pointed: int | None) -> int:
    game, t, wanted = words.game, words.t, folded(typed)
    if pointed is not None:
        if game.find(pointed):
            return pointed
        raise DeniedError(t("mafia.refused.no_such_player"))
    if not wanted:
        raise DeniedError(t("mafia.target.missing"))
    full, people = {player.id: full_name(words.room, player.id) for player in game.players}, words.room.people
    ways = (
        [player.id for seat, player in enumerate(game.players, 1) if wanted.strip("#.") == str(seat)],
        [
            key
            for key, person in people.items()
            if person.username and wanted == f"@{person.username.lower()}"
        ],
        [key for key, name in full.items() if wanted in (folded(name), folded(words.plain_names[key]))],
        [key for key, name in full.items() if folded(name).startswith(wanted)],
    )
    found = next(filter(None, ways), [])
    candidates = [player for player in found if game[player].alive] or found
    if not candidates:
        raise DeniedError(t("mafia.target.unknown", text=user_text(typed, 40)))
    if len(candidates) > 1:
        raise DeniedError(t("mafia.target.ambiguous", names=listed(t, map(words.seated, candidates))))
    return candidates[0]
