"""Odds in the user's language, short enough for a picture's caption."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.dice import Degree
from bot.dice.probability import Summary
from bot.dice.syntax import Value
from bot.i18n import Translator
from bot.wording.figures import figure, percent
from bot.wording.results import quoted
from bot.wording.text import cleaned, cut, isolated

_LONGEST_EXPRESSION = 150
_TOTAL_DIGITS = 6
# The squares match the chart's colours.
_DEGREES = {
    Degree.CRITICAL_SUCCESS: ("🟦", "odds.degree.critical_success"),
    Degree.SUCCESS: ("🟩", "odds.degree.success"),
    Degree.FAILURE: ("🟧", "odds.degree.failure"),
    Degree.CRITICAL_FAILURE: ("🟥", "odds.degree.critical_failure"),
}


def caption(summary: Summary, t: Translator) -> Markup:
    expression = Markup("<code>{}</code>").format(cut(cleaned(summary.expression), _LONGEST_EXPRESSION))
    return quoted(summary.label) + Markup("\n").join([expression, *_lines(summary, t)])


def _lines(summary: Summary, t: Translator) -> Iterator[Markup]:
    def fenced(figures: str) -> str:
        """In a right-to-left line, a minus or a per cent sign would change sides."""
        return isolated(figures) if t.right_to_left else figures

    def chance(value: float) -> str:
        return fenced(percent(value))

    def total(value: Value) -> str:
        return fenced(figure(value, _TOTAL_DIGITS))

    if degrees := summary.degrees:
        passing = degrees[Degree.SUCCESS] + degrees[Degree.CRITICAL_SUCCESS]
        failing = degrees[Degree.FAILURE] + degrees[Degree.CRITICAL_FAILURE]
        yield t("odds.passing", chance=chance(min(passing, 1 - 1e-9) if failing else 1))
        for degree, (square, key) in _DEGREES.items():
            yield Markup("{} {}").format(square, t(key, chance=chance(degrees[degree])))
    if summary.counts_successes:
        yield t("odds.any_success", chance=chance(summary.above_zero))
    mean, spread = fenced(figure(summary.mean)), fenced(f"±{figure(summary.spread, 3)}")
    yield t("odds.mean_successes" if summary.counts_successes else "odds.mean", mean=mean, spread=spread)
    low, high = summary.middle
    if low != high:
        yield t("odds.middle", low=total(low), high=total(high))
    if summary.likeliest:
        results = (f"{figure(value, _TOTAL_DIGITS)} ({percent(share)})" for value, share in summary.likeliest)
        yield t("odds.likeliest", results=" · ".join(map(fenced, results)))
    if summary.bars[0].low != summary.bars[0].high:
        yield t("odds.bar_width", width=total(summary.bars[1].low - summary.bars[0].low))
    if summary.refused:
        yield t("odds.refused", chance=chance(summary.refused))
    if summary.samples:
        yield t("odds.estimate", n=summary.samples)
    else:
        yield t("odds.exact_but_tail" if summary.explodes else "odds.exact")
