"""Reads notation as one other roller would, by the table of spellings, and writes it our way."""

import re
from functools import cache

from bot.dice.hints.plain import COMPARISON, DIE, NEW_TERM
from bot.dice.hints.spellings import REWRITES, Rewrite, Roller, Scope

_POOL = re.compile(rf"(?:{NEW_TERM}|(?<=\dx))(?P<count>\d*){DIE}")
_TEST = rf"(?: *{COMPARISON} *)?\d+"
_OWN_MODIFIER = re.compile(
    r"(?! +! *[^\W\d])"  # Dice Maiden's comment
    rf" *(?:[kd][hl]\d*|k\d*|![!po]?(?:{_TEST})?|(?:r[or]?|f|ds|c[sf]){_TEST}|(?:min|max)\d+"
    rf"|{COMPARISON} *\d+|(?:s[ad]?|u)\b)"
)
_BONUS = re.compile(r"(?: *[-+] *\d++(?![.d]))+")
_SELECTION = re.compile(r"[kd][hl]?(\d*)$")
_COUNTING = ("<", ">", "=", "f", "ds")
_REPEAT = re.compile(r"\d+ *[x#] *")


def translated(notation: str, roller: Roller) -> str:
    """Plain notation in, and text that need not parse out. A pool with no exact equivalent stays as it is."""
    for _, _, pattern, replacement in _rows(roller, Scope.ROLL):
        notation = re.sub(pattern, replacement, notation)
    written, end, summed_dice, counted = "", 0, False, False
    while pool := _POOL.search(notation, end):
        written += notation[end : pool.start()]
        modifiers, bonus, end = _modifiers_after(pool, roller)
        text = _pool_with(pool[0], modifiers, roller)
        if any(modifier.startswith(_COUNTING) for modifier in modifiers):
            counted = True
            in_arithmetic = _REPEAT.sub("", written, 1) or bonus or notation[end:].strip()
            text = f"{{{text}}}" if in_arithmetic and not written.endswith("{") else text
        else:
            summed_dice = True
        written += text + bonus
    # Dice Maiden's target counts all the dice before it, and ours only its own pool.
    return notation if counted and summed_dice and roller is Roller.DICE_MAIDEN else written + notation[end:]


@cache
def _rows(roller: Roller, scope: Scope) -> list[Rewrite]:
    rows = [row for row in REWRITES if row.scope is scope and row.roller in (roller, Roller.ANY)]
    return rows if scope is Scope.ROLL else sorted(rows, key=lambda row: row.roller is Roller.ANY)


def _modifiers_after(pool: re.Match[str], roller: Roller) -> tuple[list[str], str, int]:
    """Our spelling of each, any bonus that stood among them, as in `4d6+2 k3`, and where they end."""
    text, end, count = pool.string, pool.end(), int(pool["count"] or 1)
    modifiers: list[str] = []
    bonus = ""
    while True:
        found, added = _modifier_at(text, end, count, roller), None
        if found is None and (added := _BONUS.match(text, end)):
            found = _modifier_at(text, added.end(), count, roller)
        # A target after a bonus is meant for the total.
        if found is None or ((added or bonus) and found[0].startswith(_COUNTING)):
            return modifiers, bonus, end
        bonus += added[0] if added else ""
        modifiers.append(found[0])
        end = found[1]


def _modifier_at(text: str, start: int, count: int, roller: Roller) -> tuple[str, int] | None:
    for _, _, pattern, replacement in _rows(roller, Scope.MODIFIER):
        if found := re.compile(pattern).match(text, start):
            ours = found.expand(replacement) if isinstance(replacement, str) else replacement(found)
            # Nobody keeps or drops all the dice, so the d6 of "2d8 d6" is something else.
            if not (selection := _SELECTION.match(ours)) or int(selection[1] or 1) < count:
                return ours, found.end()
    own = _OWN_MODIFIER.match(text, start)
    return (own[0].replace(" ", ""), own.end()) if own else None


def _pool_with(dice: str, modifiers: list[str], roller: Roller) -> str:
    counts = sorted(
        (each for each in modifiers if each.startswith(_COUNTING)), key=lambda each: each[0].isalpha()
    )
    changes = [each for each in modifiers if each not in counts]
    if roller is Roller.DICE_MAIDEN:
        # It keeps and drops last, wherever that is written.
        changes.sort(key=lambda each: bool(_SELECTION.match(each)))
    top = dice.partition("d")[2]
    for change in changes:
        short = re.sub(rf"^(!o?)>?={top}$", r"\1", change)
        dice += " " * (dice[-1] in "opsdu" and short[0].isalpha()) + short
    # Right after an explosion, a comparison would belong to it.
    pool = f"({dice})" if counts and changes and changes[-1].startswith("!") else dice
    return re.sub(r"(?<=[rof])<=1(?!\d)", "1", pool + "".join(counts))
