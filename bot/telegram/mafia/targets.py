"""Finds the player whom a typed command means."""

from bot.hosting.runner import DeniedError
from bot.i18n import without_tags
from bot.mafia import Mode
from bot.telegram.mafia.names import folded, full_name
from bot.telegram.mafia.views.phrases import Phrases, listed
from bot.telegram.updates.incoming import IncomingMessage
from bot.wording.text import user_text


def means_nobody(typed: str) -> bool:
    return folded(typed) in ("*", "\u066d")  # the second is the star of Arabic and Persian keyboards


def pointed_at(phrases: Phrases, incoming: IncomingMessage, typed: str) -> int | None:
    """The user whom a mention links or, if nothing is typed, whose words are replied to."""
    mentioned = [entity.user.id for entity in incoming.message.entities or () if entity.user]
    # Among strangers, the answer to a mention would tell whose account a player is.
    if mentioned and phrases.public.mode is not Mode.PUBLIC:
        return mentioned[0]
    original = incoming.replied_to
    if typed or original is None or original.from_user is None:
        return None
    if not original.from_user.is_bot:
        return original.from_user.id
    # A relayed line is under its writer's seat and name, in bold.
    text, entities = original.text or original.caption, original.entities or original.caption_entities
    signed = {folded(entity.extract_from(text or "")) for entity in entities or () if entity.type == "bold"}
    writers = (player.id for player in phrases.public.seats)
    return next((each for each in writers if signed == {folded(without_tags(phrases.seated(each)))}), None)


def find_target(phrases: Phrases, typed: str, pointed: int | None) -> int:
    public, t, wanted = phrases.public, phrases.t, folded(typed)
    if pointed is not None:
        if public.find(pointed):
            return pointed
        raise DeniedError(t("mafia.refused.no_such_player"))
    if not wanted:
        raise DeniedError(t("mafia.target.missing"))
    full, people = (
        {player.id: full_name(phrases.room, player.id) for player in public.seats},
        phrases.room.people,
    )
    ways = (
        [player.id for seat, player in enumerate(public.seats, 1) if wanted.strip("#.") == str(seat)],
        [
            key
            for key, person in people.items()
            if person.username and wanted == f"@{person.username.lower()}"
        ],
        [key for key, name in full.items() if wanted in (folded(name), folded(phrases.plain_names[key]))],
        [key for key, name in full.items() if folded(name).startswith(wanted)],
    )
    found = next(filter(None, ways), [])
    candidates = [player for player in found if public[player].alive] or found
    if not candidates:
        raise DeniedError(t("mafia.target.unknown", text=user_text(typed, 40)))
    if len(candidates) > 1:
        raise DeniedError(t("mafia.target.ambiguous", names=listed(t, map(phrases.seated, candidates))))
    return candidates[0]
