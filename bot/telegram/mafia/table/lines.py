"""The lines that a table's pages share: what to say aloud, who is awake and what to tap."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.hosting.room import Room
from bot.i18n import Translator
from bot.mafia import Ability, Names, Offer
from bot.telegram.mafia.table.keys import table_of
from bot.telegram.mafia.views.phrases import Phrases, listed
from bot.telegram.mafia.views.picker import draft_among, draft_line


def first_known(t: Translator, *keys: str) -> str:
    """A phase or an ability may have words of its own for a table. The last key is the usual one."""
    return next((key for key in keys if t.knows(key)), keys[-1])


def is_sealed(room: Room) -> bool:
    """Whether this phase of the day is played with all eyes closed."""
    return not room.public.over and room.public.scenario.phase[room.public.phase.kind].sealed


def awake_line(phrases: Phrases, awake: Sequence[int], abilities: Sequence[Ability] = ()) -> Markup:
    """In a team, the moderator must know who has which role."""
    if not awake:
        return phrases.t("table.night.absent")
    roles = {player.id: player.role for player in phrases.room.views.moderator.cast if player.id in awake}
    key = first_known(phrases.t, *(f"table.awake.{each.key}" for each in abilities), "table.night.awake")
    mixed = len(set(roles.values())) > 1
    names = (phrases.name(each) + (" (" + phrases.role(roles[each]) + ")" if mixed else "") for each in awake)
    return phrases.t(key, names=listed(phrases.t, names))


def what_to_tap(phrases: Phrases, chooser: int, offers: Sequence[Offer]) -> Markup:
    t, draft = phrases.t, draft_among(phrases, chooser, offers)
    if picked := draft_line(phrases, chooser, offers):
        return picked
    aimed = [draft[0].ability] if draft else [offer.ability for offer in offers if offer.options]
    if len(aimed) != 1 or isinstance(aimed[0].targets[0], Names):
        return t("table.night.choose")
    how = t(
        first_known(t, f"table.record.{aimed[0].key}", "table.night.record"), nobody=t("mafia.button.nobody")
    )
    return (
        Markup("<b>{}.</b> {}").format(t(f"mafia.choice.{aimed[0].key}"), how)
        if draft and aimed[0].slot
        else how
    )


def aloud(phrases: Phrases, *sentences: Markup | None) -> Markup | None:
    """The last step's news comes first."""
    said = [each for each in (Markup(table_of(phrases.room).position.news), *sentences) if each]
    if not said:
        return None
    return phrases.lines(
        phrases.t("table.say.label"), Markup("<blockquote>{}</blockquote>").format(phrases.lines(*said))
    )
