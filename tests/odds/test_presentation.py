import io
from itertools import groupby

import pytest
from PIL import Image

from bot.dice import odds
from bot.dice.probability import summarise
from bot.dice.systems.verdicts import Grade
from bot.i18n import LANGUAGES, translator, without_tags
from bot.odds.chart import draw_chart
from bot.wording.figures import figure, percent
from bot.wording.odds import caption, usage
from tests.support.bidi import DIRECTIONS, backwards, on_screen


def worded(text, language="en"):
    return caption(summarise(odds(text)), translator(language))


def drawn_heights(text):
    """Of the bars, read back from the picture."""
    image = Image.open(io.BytesIO(draw_chart(summarise(odds(text)))))
    purple = image.getchannel("R").point(lambda red: 255 * (red == 0x67))
    columns = [purple.crop((x, 0, x + 1, image.height)).histogram()[255] for x in range(image.width)]
    return [max(run) for is_bar, run in groupby(columns, lambda height: height > 40) if is_bar]


@pytest.mark.parametrize(
    ("text", "ways"),
    [("2d6", [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]), ("2+2", [1]), ("d6/2", [1] * 6), ("d1000", [1] * 50)],
)
def test_bars_stand_as_high_as_their_chances(text, ways):
    heights = drawn_heights(text)
    assert [height / max(heights) for height in heights] == pytest.approx(
        [each / max(ways) for each in ways], abs=0.02
    )


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1e-9, "<0.01%"),
        (0.0014, "0.14%"),
        (1 / 6, "16.7%"),
        (0.5, "50%"),
        (0.9999, ">99.9%"),
        (1, "100%"),
    ],
)
def test_percent(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (7.0, "7"),
        (12.2446, "12.24"),
        (-2.5, "-2.5"),
        (500_000.5, "500000.5"),
        (10**300, "1e300"),
        (2e-7, "2e-7"),
    ],
)
def test_figure(value, text):
    assert figure(value) == text


def test_the_caption_says_what_the_odds_leave_out():
    assert "50% of rolls end in an error" in worded("d6/(d2-1)")
    assert "rarer than one in a billion" in worded("d6!")
    assert "Each bar covers a range of 50" in worded("100d100")
    assert "An estimate from" in worded("d1000000000")


def test_a_check_that_can_fail_is_never_called_certain():
    assert "<b>&gt;99.9%</b>" in worded("30d6 vs 31")
    assert "<b>100%</b>" in worded("30d6 vs 30")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_caption_fits_and_keeps_a_label_as_text(language):
    label = "<b>\n@س" * 50
    text = worded(f'-(d4!*d9)*10**200/(d2-1){"+0" * 200} vs -10**201 "{label}"', language)
    assert "&lt;b&gt;" in text
    assert len(without_tags(text)) <= 1_024


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_a_persian_caption_runs_right_to_left_and_its_figures_do_not(direction):
    assert on_screen(worded("د۴-۳ vs 0", "fa"), direction)[:3] == [
        "1d4 - 3 vs 0",
        f"50% :{backwards('شانس موفق شدن')}",
        f"0% :{backwards('موفقیت بحرانی')} 🟦",
    ]
    mean = on_screen(worded("-2d4", "fa"), direction)[1]
    assert mean == f"±1.58 {backwards('، انحراف معیار')}-5 {backwards('میانگین')}"
    assert on_screen(usage(translator("fa")), direction)[1:3] == ["/odds 4d6kh3", "/odds d20+7 vs 15"]


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_a_persian_label_does_not_turn_an_english_caption_round(direction):
    lines = on_screen(worded('2d6+1 "حمله"'), direction)
    assert lines[1:3] == ["2d6 + 1", "Mean 8, spread ±2.42"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            "coc 60",
            "Chance to succeed: 60%/🟦 Critical success: 1%/🟪 Extreme success: 11%/🟩 Hard success: 18%/"
            "🟨 Regular success: 30%/🟧 Failure: 39%/🟥 Fumble: 1%",
        ),
        ("d20+7 ac 15", "Chance to succeed: 65%/🟦 Critical hit: 5%/🟩 Hit: 60%/🟧 Miss: 35%"),
        ("dheart", "🟦 Critical success: 8.3%/🟩 With Hope: 45.8%/🟨 With Fear: 45.8%"),
        ("vtm1", "🟩 Success: 50%/🟧 Failure: 50%"),
        ("gen y", "🟩 Success: 66.7%/🟧 Failure: 33.3%/▲ Advantage: 50%/🏆 Triumph: 8.3%"),
    ],
)
def test_the_caption_gives_each_verdict_that_can_come_up(text, lines):
    assert without_tags(worded(text)).partition("\nMean")[0].split("\n")[1:] == lines.split("/")


def test_bars_are_shared_among_their_verdicts():
    bars = {bar.low: dict(bar.grades) for bar in summarise(odds("fitd2")).bars}
    assert bars[4] == {Grade.MIXED: pytest.approx(7 / 36)}
    assert bars[6] == {Grade.GOOD: pytest.approx(10 / 36), Grade.BEST: pytest.approx(1 / 36)}
    image = Image.open(io.BytesIO(draw_chart(summarise(odds("fitd2"))))).crop((900, 200, 1080, 620))
    pixels = {colour: count for count, colour in image.getcolors(10_000)}
    assert pixels[0x2E, 0x8B, 0x46] / pixels[0x1F, 0x6F, 0xD0] == pytest.approx(10, rel=0.1)
