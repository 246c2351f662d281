"""What someone is told in private when they are out of a game, whose news no longer reaches them."""

from markupsafe import Markup

from bot.hosting.room import Room
from bot.i18n import Translator
from bot.mafia import Departure, Option
from bot.telegram.mafia.views.phrases import Phrases

_REASONS = {Departure.LEFT: "mafia.left", Departure.IDLE: "pace.removed_idle"}


def farewell(phrases: Phrases, reason: Departure) -> Markup:
    muted = None if phrases.public.over else silence(phrases.room, phrases.t)
    return phrases.lines(phrases.t(_REASONS.get(reason, "mafia.removed")), muted)


def silence(room: Room, t: Translator) -> Markup | None:
    """It does not ask whether the game goes on without them, since that may be a secret."""
    is_kept = room.group_id and room.may_delete and not room.public.rules[Option.DEAD_TALK]
    return t("pace.muted.left") if is_kept else None
