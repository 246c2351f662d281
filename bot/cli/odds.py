"""`dicedon odds`: the chances of a roll, with bars of text."""

import argparse
import os
from collections.abc import Iterator, Sequence

from bot.cli.roll import print_error
from bot.dice import NotationError, odds
from bot.dice.probability import Bar, summarise
from bot.i18n import Translator, translator, without_tags
from bot.telegram.odds.figures import distinct_figures, percent
from bot.telegram.odds.wording import caption

_LONGEST_BAR = 40


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="NOTATION", help="such as 4d6kh3 or 'd20+7 vs 15'")
    parser.set_defaults(print_help=parser.print_help)
    # Notation may begin with a minus, so every word arrives in `words`, the help option included.
    parser.prefix_chars = ""


def execute(arguments: argparse.Namespace) -> int:
    if {"-h", "--help"} & set(arguments.words):
        arguments.print_help()
        return 0
    text = " ".join(arguments.words)
    try:
        summary = summarise(odds(text))
    except NotationError as error:
        print_error(error, text, "odds")
        return 1
    t = translator(os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG"))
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
