"""Draws odds as a bar chart. It has figures and no words, so one picture serves every language."""

import io
import math
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.dice.probability import Bar, Summary
from bot.dice.syntax import Value
from bot.dice.systems.verdicts import Grade, Verdict
from bot.wording.figures import distinct_figures, percent

# A phone shows it at about a third of this size.
_WIDTH, _HEIGHT = 1080, 720
_MARGIN = 36
_TEXT, _SMALL_TEXT = 38, 32
_STRIP = 96
_BASELINE = _HEIGHT - 90
_LABEL_GAP = 22
_MOST_FIGURES = 12
_PAPER, _INK, _FAINT_INK, _GRID, _BAR = "#ffffff", "#1c2430", "#5b6675", "#dfe3e9", "#6750c8"
_GRADE_COLOURS = {
    Grade.WORST: "#c62f2f",
    Grade.BAD: "#e8790c",
    Grade.MIXED: "#f2c52e",
    Grade.GOOD: "#2e8b46",
    Grade.GREAT: "#9b4dca",
    Grade.BEST: "#1f6fd0",
}


def draw_chart(summary: Summary) -> bytes:
    """A PNG of the totals. Verdicts have a strip above them, and give the bars their colours."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    canvas = ImageDraw.Draw(image)
    top = _MARGIN + _TEXT
    if summary.verdicts:
        _draw_verdicts(canvas, summary.verdicts)
        top += _STRIP + _MARGIN
    _draw_bars(canvas, summary.bars, top)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _draw_verdicts(canvas: ImageDraw.ImageDraw, verdicts: Sequence[tuple[Verdict, float]]) -> None:
    possible = [(verdict.grade, chance) for verdict, chance in reversed(verdicts) if chance]
    # Each is wide enough for its figure, and they share the rest by their chances.
    least = [_font(_TEXT).getlength(percent(chance)) + _LABEL_GAP for _, chance in possible]
    spare = _WIDTH - 2 * _MARGIN - sum(least)
    left: float = _MARGIN
    for (grade, chance), width in zip(possible, least, strict=True):
        right, ink = left + width + spare * chance, _INK if grade is Grade.MIXED else _PAPER
        canvas.rectangle((left + 2, _MARGIN, right - 2, _MARGIN + _STRIP), _GRADE_COLOURS[grade])
        canvas.text(((left + right) / 2, _MARGIN + _STRIP / 2), percent(chance), ink, _font(_TEXT), "mm")
        left = right


def _draw_bars(canvas: ImageDraw.ImageDraw, bars: Sequence[Bar], top: int) -> None:
    tallest = max(bar.chance for bar in bars)
    scale = (_BASELINE - top) / tallest
    widest_figure = max(_font(_SMALL_TEXT).getlength(percent(bar.chance)) for bar in bars)
    figures_fit = len(bars) <= _MOST_FIGURES and (widest_figure + 4) * len(bars) <= _WIDTH - 2 * _MARGIN
    left = _MARGIN if figures_fit else _draw_grid(canvas, tallest, scale)
    slot = (_WIDTH - _MARGIN - left) / len(bars)
    half = min(slot * 0.43, 110)
    for place, bar in enumerate(bars):
        centre, height = left + (place + 0.5) * slot, max(bar.chance * scale, 3)
        if bar.chance:
            _draw_bar(canvas, bar, centre - half, centre + half, height)
        if bar.chance and figures_fit:
            canvas.text(
                (centre, _BASELINE - height - 10), percent(bar.chance), _INK, _font(_SMALL_TEXT), "ms"
            )
    canvas.line((left, _BASELINE, _WIDTH - _MARGIN, _BASELINE), _INK, 3)
    _draw_axis(canvas, [(left + place * slot, total) for place, total in _marks(bars)])


def _draw_bar(canvas: ImageDraw.ImageDraw, bar: Bar, left: float, right: float, height: float) -> None:
    bottom: float = _BASELINE
    for colour, chance in [(_GRADE_COLOURS[grade], part) for grade, part in bar.grades] or [
        (_BAR, bar.chance)
    ]:
        top = bottom - height * chance / bar.chance
        # A sliver would take a whole row of pixels from its neighbour.
        if bottom - top >= 1:
            canvas.rectangle((left, top, right, bottom), colour)
            bottom = top


def _draw_grid(canvas: ImageDraw.ImageDraw, tallest: float, scale: float) -> float:
    """Returns where the bars may begin."""
    power = 10 ** math.floor(math.log10(tallest / 5))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if tallest / (power * multiple) < 5.5)
    lines = [step * line for line in range(1, int(tallest / step + 0.01) + 1)]
    left = _MARGIN + max(_font(_SMALL_TEXT).getlength(percent(chance)) for chance in lines)
    for chance in lines:
        height = _BASELINE - chance * scale
        canvas.line((left, height, _WIDTH - _MARGIN, height), _GRID, 2)
        canvas.text((left - 12, height), percent(chance), _FAINT_INK, _font(_SMALL_TEXT), "rm")
    return left


def _marks(bars: Sequence[Bar]) -> list[tuple[float, Value]]:
    """Places along the axis, counted in bars: the middle of a single total, the edges of a range."""
    if all(bar.low == bar.high for bar in bars):
        return [(place + 0.5, bar.low) for place, bar in enumerate(bars)]
    return [(place + 1, bar.high) for place, bar in enumerate(bars)]


def _draw_axis(canvas: ImageDraw.ImageDraw, marks: Sequence[tuple[float, Value]]) -> None:
    font = _font(_TEXT)
    figures = distinct_figures([total for _, total in marks])
    labels = [figures[total] for _, total in marks]
    needed = max(map(font.getlength, labels)) + _LABEL_GAP
    slot = marks[1][0] - marks[0][0] if marks[1:] else needed
    every = next((n for n in (1, 2, 4, 5, 10, 20) if n * slot >= needed), len(marks))
    # Of the ways to show every nth, the one with the roundest numbers.
    start = min(range(min(every, len(marks))), key=lambda start: _roughness(labels[start::every]))
    for (place, _), label in zip(marks[start::every], labels[start::every], strict=True):
        reach = font.getlength(label) / 2 + 8
        if reach <= place <= _WIDTH - reach:
            canvas.line((place, _BASELINE, place, _BASELINE + 12), _INK, 3)
            canvas.text((place, _BASELINE + 22), label, _INK, font, "mt")


def _roughness(labels: Sequence[str]) -> tuple[float, int]:
    significant = [label.partition("e")[0].replace(".", "").strip("-0") for label in labels]
    odd = sum(digits[-1:] in ("1", "3", "7", "9") for digits in significant)
    return (sum(map(len, significant)) + odd) / len(labels), -len(labels)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
