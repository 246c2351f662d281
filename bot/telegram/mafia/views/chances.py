"""A quantum game's chances: everyone's at dawn, and a player's own."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.i18n import Translator
from bot.mafia import Chance
from bot.telegram.mafia.views.phrases import lines, listed


def chance_table(t: Translator, chances: Sequence[Chance]) -> Markup:
    playing = [chance for chance in chances if chance.dead < chance.worlds]
    out = [t.number(chance.number) for chance in chances if chance not in playing]
    return lines(
        t,
        t("quantum.table.title"),
        t("quantum.table.legend"),
        *(t("quantum.table.row", **_figures(chance)) for chance in playing),
        t("quantum.table.out", numbers=listed(t, out)) if out else None,
    )


def own_chance(t: Translator, chance: Chance) -> Markup:
    return t("quantum.own", **_figures(chance))


def _figures(chance: Chance) -> dict[str, int]:
    wolf, dead = (_percent(count, chance.worlds) for count in (chance.wolf, chance.dead))
    return {"number": chance.number, "human": 100 - wolf, "hostile": wolf, "dead": dead}


def _percent(count: int, worlds: int) -> int:
    """Only what is certain reads as 0 or 100."""
    rounded = round(100 * count / worlds)
    return rounded if count in (0, worlds) else min(max(rounded, 1), 99)
