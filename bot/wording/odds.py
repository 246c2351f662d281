"""Odds in the user's language, short enough for a picture's caption."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.dice.probability import Summary
from bot.dice.results import Attack
from bot.dice.syntax import Value
from bot.dice.systems.verdicts import Grade, Verdict
from bot.i18n import Translator
from bot.wording.direction import left_to_right_line, notation_code, right_to_left_line
from bot.wording.figures import fenced, figure, percent
from bot.wording.results import quoted
from bot.wording.systems import worded_verdict
from bot.wording.text import cleaned, cut, has_right_to_left

_LONGEST_EXPRESSION = 150
_TOTAL_DIGITS = 6
_EXAMPLES = ("4d6kh3", "d20+7 vs 15", "d20+7 ac 15; d8+4", "7d10>=6", "coc 60 b1")
# They match the chart's colours.
_SQUARES = {
    Grade.WORST: "🟥",
    Grade.BAD: "🟧",
    Grade.MIXED: "🟨",
    Grade.GOOD: "🟩",
    Grade.GREAT: "🟪",
    Grade.BEST: "🟦",
}


def usage(t: Translator) -> Markup:
    examples = (notation_code(f"/odds {each}", fence=t.right_to_left) for each in _EXAMPLES)
    return Markup("\n").join([t("odds.usage"), *examples])


def caption(summary: Summary, t: Translator) -> Markup:
    label = quoted(summary.label)
    expression = notation_code(cut(cleaned(summary.expression), _LONGEST_EXPRESSION), fence=t.right_to_left)
    lines = [expression, *facts(summary, t)]
    # A client may give every line the direction of the caption's first letter.
    if t.right_to_left or has_right_to_left(label + expression):
        lines = list(map(right_to_left_line if t.right_to_left else left_to_right_line, lines))
    return label + Markup("\n").join(lines)


def facts(summary: Summary, t: Translator) -> list[Markup]:
    """The caption's lines under the expression."""
    return [*_verdicts(summary, t), *_totals(summary, t), *_cautions(summary, t)]


def _verdicts(summary: Summary, t: Translator) -> Iterator[Markup]:
    passing = [chance for verdict, chance in summary.verdicts if verdict.grade.passes]
    failing = [chance for verdict, chance in summary.verdicts if not verdict.grade.passes]
    if passing[1:] and failing:
        yield t("odds.passing", chance=_chance(min(sum(passing), 1 - 1e-9) if any(failing) else 1, t))
    for verdict, chance in summary.verdicts:
        yield Markup("{} {}: {}").format(_SQUARES[verdict.grade], _name(verdict, t), _chance(chance, t))
    for note, chance in summary.notes.items():
        yield Markup("{}: {}").format(t(f"systems.chance.{note}"), _chance(chance, t))


def _totals(summary: Summary, t: Translator) -> Iterator[Markup]:
    def total(value: Value) -> str:
        return fenced(figure(value, _TOTAL_DIGITS), t)

    if summary.measure == "successes" and not summary.of_system:
        yield t("odds.any_success", chance=_chance(summary.above_zero, t))
    mean, spread = fenced(figure(summary.mean), t), fenced(f"±{figure(summary.spread, 3)}", t)
    yield t(f"odds.mean_{summary.measure}", mean=mean, spread=spread)
    # A game's players ask about its verdicts, and more figures would bury those.
    if not (summary.of_system and summary.verdicts):
        low, high = summary.middle
        if low != high:
            yield t("odds.middle", low=total(low), high=total(high))
        if summary.likeliest:
            likeliest = (
                f"{figure(each, _TOTAL_DIGITS)} ({percent(share)})" for each, share in summary.likeliest
            )
            yield t("odds.likeliest", results=" · ".join(fenced(each, t) for each in likeliest))
    if summary.bars[0].low != summary.bars[0].high:
        yield t("odds.bar_width", width=total(summary.bars[1].low - summary.bars[0].low))


def _cautions(summary: Summary, t: Translator) -> Iterator[Markup]:
    if summary.refused:
        yield t("odds.refused", chance=_chance(summary.refused, t))
    if summary.samples:
        yield t("odds.estimate", n=summary.samples)
    else:
        yield t("odds.exact_but_tail" if summary.explodes else "odds.exact")


def _name(verdict: Verdict, t: Translator) -> Markup:
    return (
        t(f"dice.result.{verdict.code}") if isinstance(verdict.code, Attack) else worded_verdict(verdict, t)
    )


def _chance(chance: float, t: Translator) -> str:
    return fenced(percent(chance), t)
