"""Yes or no, picks and turn orders as Telegram HTML. Like results, they read the same in every language."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.dice.choices import Options
from bot.dice.initiative import Turn
from bot.wording.results import number, quoted
from bot.wording.text import cut, user_text

_LONGEST_QUESTION = 300
_LONGEST_OPTION = 300
_LONGEST_LIST = 800
# With these, a turn order of 40 fits one message.
_LONGEST_NAME = 32
_LONGEST_EXPRESSION = 24
_LONGEST_TOTAL = 16
_LONGEST_ROLL_OFFS = 14


def yes_or_no(question: str | None, yes: bool) -> Markup:
    return quoted(question, _LONGEST_QUESTION) + Markup("<b>Yes</b> ✅" if yes else "<b>No</b> ❌")


def pick_answer(options: Options, picked: str, *, with_list: bool = False) -> Markup:
    """`with_list` is for a chat that has not seen the options."""
    listed = user_text(" | ".join(options.items), _LONGEST_LIST) + Markup("\n→ ") if with_list else ""
    return Markup("{}{}<b>{}</b>").format(quoted(options.label), listed, user_text(picked, _LONGEST_OPTION))


def turn_order(turns: Sequence[Turn]) -> Markup:
    return Markup("\n").join(_turn(place, turn) for place, turn in enumerate(turns, 1))


def _turn(place: int, turn: Turn) -> Markup:
    total = number(turn.result.total)
    line = Markup("{}. {}: <code>{}</code> = <b>{}</b>").format(
        place,
        user_text(turn.name, _LONGEST_NAME),
        cut(turn.result.expression, _LONGEST_EXPRESSION),
        total if len(total) <= _LONGEST_TOTAL else f"{turn.result.total:.9g}",
    )
    roll_offs = cut(", ".join(map(str, turn.roll_offs)), _LONGEST_ROLL_OFFS)
    return line + f" (🎲 {roll_offs})" if roll_offs else line
