"""The way from a player's private chat back to the game's group."""

from bot.hosting.messages import Button, Keyboard
from bot.hosting.room import Room
from bot.telegram.mafia.views.phrases import Phrases

_SUPERGROUP_OFFSET = 10**12
# A link must name a message. For one past the last, Telegram's apps open the chat at its foot.
_PAST_THE_LAST = 999_999_999


def group_link(room: Room) -> str | None:
    """It works for members alone. Telegram has no such link to a basic group."""
    if room.group_id is None or -room.group_id < _SUPERGROUP_OFFSET:
        return None
    chat = f"https://t.me/c/{-room.group_id - _SUPERGROUP_OFFSET}"
    if room.topic:
        return f"{chat}/{room.topic}"
    return f"{chat}/{_PAST_THE_LAST}" + (f"?thread={room.comments_on}" if room.comments_on else "")


def back_to_group(phrases: Phrases) -> Keyboard:
    link = group_link(phrases.room)
    return [[Button(phrases.t.plain("theatre.back_to_group"), url=link)]] if link else []
