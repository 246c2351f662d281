"""`dicedon odds`: the chances of a roll, with bars of text."""

import argparse
from collections.abc import Iterator, Sequence

from bot.cli.notation import print_error, take_notation, terminal_language, typed_notation
from bot.dice import NotationError, odds
from bot.dice.probability import Bar, summarise
from bot.i18n import Translator, without_tags
from bot.wording.figures import distinct_figures, percent
from bot.wording.odds import caption

_LONGEST_BAR = 40


def configure(parser: argparse.ArgumentParser) -> None:
    take_notation(parser, "4d6kh3 or 'd20+7 vs 15'")


def execute(arguments: argparse.Namespace) -> int:
    text = typed_notation(arguments)
    if text is None:
        return 0
    try:
        summary = summarise(odds(text))
    except NotationError as error:
        print_error(error, text, "odds")
        return 1
    t = terminal_language()
    print(without_tags(caption(summary, t)), "", *_table(summary.bars, t), sep="\n")
    return 0


def _table(bars: Sequence[Bar], t: Translator) -> Iterator[str]:
    figures = distinct_figures([total for bar in bars for total in (bar.low, bar.high)])
    tallest = max(bar.chance for bar in bars)
    rows = [("", t.plain("odds.column.chance"), t.plain("odds.column.at_least"), "")]
    for bar in bars:
        totals = figures[bar.low] if bar.low == bar.high else f"{figures[bar.low]}..{figures[bar.high]}"
        drawn = "█" * round(_LONGEST_BAR * bar.chance / tallest)
        rows.append((totals, percent(bar.chance), percent(bar.at_least), drawn))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *cells, drawn in rows:
        yield "  ".join([*map(str.rjust, cells, widths), drawn]).rstrip()
