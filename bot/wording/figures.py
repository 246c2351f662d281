"""Numbers as the chart, the caption and the terminal write them, the same in every language."""

from collections.abc import Sequence

from bot.dice.syntax import Value
from bot.i18n import Translator
from bot.wording.text import isolated

_LARGEST_IN_FULL = 10**9


def figure(value: Value, digits: int = 4) -> str:
    """To that many significant digits, but a whole part is written in full until it gets long."""
    if 10 ** (digits - 1) <= abs(value) < _LARGEST_IN_FULL:
        return f"{value:.1f}".removesuffix(".0") if abs(value) < 10**6 else str(round(value))
    return f"{value:.{digits}g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")


def distinct_figures(totals: Sequence[Value]) -> dict[Value, str]:
    """With the fewest digits that tell them all apart."""
    for digits in range(3, 18):
        figures = {total: figure(total, digits) for total in totals}
        if len(set(figures.values())) == len(figures):
            break
    return figures


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what may not."""
    if 0 < chance < 0.0001:
        return "<0.01%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{100 * chance:.{2 if chance < 0.01 else 1}f}".rstrip("0").removesuffix(".") + "%"


def fenced(figures: str, t: Translator) -> str:
    """Among right-to-left words, signs would change sides and a row of figures would turn round."""
    return isolated(figures) if t.right_to_left else figures
