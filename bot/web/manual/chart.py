"""Lays a distribution out as columns, for a template to draw."""

import math
from typing import NamedTuple

from bot.dice.probability import Summary
from bot.dice.probability.summary import Bar
from bot.wording.figures import distinct_figures

_AXIS_CHARACTERS = 36
"""What fits under the chart on a phone, with a space after each number."""
_MOST_GRID_LINES = 5
_GRID_STEPS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25)


class Column(NamedTuple):
    bar: Bar
    name: str
    tick: str
    """Written under the column; empty where there is no room."""
    height: float
    """In per cent of the chart."""


class Chart(NamedTuple):
    columns: list[Column]
    grid: list[float]
    """The chance at each line, from the top, without the zero."""


def chart_of(summary: Summary) -> Chart:
    bars = summary.bars
    tallest = max(bar.chance for bar in bars)
    step = next(step for step in _GRID_STEPS if step * _MOST_GRID_LINES >= tallest)
    grid = [step * line for line in range(math.ceil(tallest / step), 0, -1)]
    figures = distinct_figures(sorted({total for bar in bars for total in (bar.low, bar.high)}))
    widest = max(len(figures[bar.low]) for bar in bars)
    tick_every = math.ceil(len(bars) * (widest + 1) / _AXIS_CHARACTERS)
    columns = [
        Column(
            bar,
            name=figures[bar.low] if bar.low == bar.high else f"{figures[bar.low]}…{figures[bar.high]}",
            tick="" if place % tick_every else figures[bar.low],
            height=round(100 * bar.chance / grid[0], 2),
        )
        for place, bar in enumerate(bars)
    ]
    return Chart(columns, grid)
