"""The line under a result that gives another spelling. Like hints, it is in the sender's language."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.dice.notes import notes_on
from bot.dice.rolling import Rolled
from bot.i18n import Translator
from bot.wording.direction import notation_code, right_to_left_line


def other_spellings(text: str, rolls: Sequence[Rolled], t: Translator) -> Markup:
    """Nothing, for nearly all notation."""
    lines = [
        Markup("💡 ") + t(f"notation.note.{purpose}", roll=notation_code(spelling, fence=t.right_to_left))
        for purpose, spelling in notes_on(text, [rolled.roll for rolled in rolls])
    ]
    return Markup("\n").join(map(right_to_left_line, lines) if t.right_to_left else lines)
