"""A rolled turn order as Telegram HTML, and the way back from that message's text to its fighters."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from bot.dice.combatant_details import HitPoints
from bot.dice.initiative import Initiative
from bot.dice.limits import MAX_NAME
from bot.dice.syntax import Value
from bot.dice.tracker import Fighter
from bot.wording.direction import notation_code
from bot.wording.results import number
from bot.wording.rows import (
    figures,
    fits_one_message,
    mostly_right_to_left,
    read_back,
    rows,
    shown_name,
    title_rows,
)
from bot.wording.text import cut, user_text

_LONGEST_EXPRESSION = 24
_LONGEST_TOTAL = 16
_LONGEST_ROLL_OFFS = 14
_LONGEST_USERNAME = 33
_SHORTEST_NAME = 4
_ROW = re.compile(
    r"\d+\. (?P<name>.+): (?:[^:]* = )?(?P<total>-?[\d.]+(?:e[-+]\d+)?)(?: \(🎲[^)]*\))?"
    r"(?: ❤️? (?P<left>\d+)/(?P<most>\d+))?(?: @(?P<username>\w+))?"
)


def turn_order(order: Sequence[Initiative], title: str | None = None, note: str = "") -> Markup:
    """Where that is too long for a message, without the dice, and then with shorter names."""
    right_to_left = mostly_right_to_left(each.name for each in order)
    for with_dice, longest_name in ((True, MAX_NAME), (False, MAX_NAME), (False, _SHORTEST_NAME)):
        lines = (
            Markup("{}. {}").format(place, initiative_row(each, right_to_left, with_dice, longest_name))
            for place, each in enumerate(order, 1)
        )
        html = rows([*title_rows(title), *lines], right_to_left=right_to_left)
        html += Markup("\n") + note if note else ""
        if fits_one_message(html):
            break
    return html


def initiative_row(
    initiative: Initiative, right_to_left: bool, with_dice: bool = True, longest_name: int = MAX_NAME
) -> Markup:
    rolled = Markup("<b>{}</b>").format(short_number(initiative.total))
    if with_dice and initiative.result:
        expression = cut(initiative.result.expression.replace(":", " "), _LONGEST_EXPRESSION)
        rolled = Markup("{} = {}").format(notation_code(expression), rolled)
    parts = [figures(rolled, right_to_left=right_to_left)]
    if with_dice and initiative.roll_offs:
        roll_offs = cut(", ".join(map(str, initiative.roll_offs)), _LONGEST_ROLL_OFFS)
        parts.append(figures(f"(🎲 {roll_offs})", right_to_left=right_to_left))
    if hit_points := initiative.combatant.hit_points:
        parts.append("❤️ " + figures(f"{hit_points.left}/{hit_points.most}", right_to_left=right_to_left))
    if username := initiative.combatant.username:
        parts.append(figures(user_text(f"@{username}", _LONGEST_USERNAME), right_to_left=right_to_left))
    return Markup("{}: {}").format(shown_name(initiative.name, longest_name), Markup(" ").join(parts))


def fighters_in(text: str) -> list[Fighter]:
    """From the text that `turn_order` gave."""
    found = (_ROW.fullmatch(line) for line in read_back(text).split("\n"))
    return [
        Fighter(
            row["name"],
            float(row["total"]),
            HitPoints(int(row["left"]), int(row["most"])) if row["left"] else None,
            row["username"],
        )
        for row in found
        if row
    ]


def short_number(value: Value) -> str:
    shown = number(int(value) if value == int(value) else value)
    return shown if len(shown) <= _LONGEST_TOTAL else f"{value:.9g}"
