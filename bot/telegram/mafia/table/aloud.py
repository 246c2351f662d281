"""The words that the moderator reads out, and who has their eyes open meanwhile."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.hosting.room import Room
from bot.i18n import Translator
from bot.telegram.mafia.table.keys import table_of
from bot.telegram.mafia.views.phrases import Phrases


def first_known(t: Translator, *keys: str) -> str:
    """A phase or an ability may have words of its own for a table. The last key is the usual one."""
    return next((key for key in keys if t.knows(key)), keys[-1])


def is_sealed(room: Room) -> bool:
    """Whether this phase of the day is played with all eyes closed."""
    return not room.public.over and room.public.scenario.phase[room.public.phase.kind].sealed


def awake_line(phrases: Phrases, awake: Sequence[int]) -> Markup:
    t = phrases.t
    return t("table.night.awake", names=phrases.names(awake)) if awake else t("table.night.absent")


def aloud(phrases: Phrases, *sentences: Markup | None) -> Markup | None:
    """The last step's news comes first."""
    said = [each for each in (Markup(table_of(phrases.room).position.news), *sentences) if each]
    if not said:
        return None
    return phrases.lines(
        phrases.t("table.say.label"), Markup("<blockquote>{}</blockquote>").format(phrases.lines(*said))
    )
