import io
from itertools import groupby

import pytest
from PIL import Image

from bot.dice import odds
from bot.dice.probability import summarise
from bot.i18n import LANGUAGES, translator, without_tags
from bot.odds.chart import draw_chart
from bot.wording.figures import figure, percent
from bot.wording.odds import caption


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


def test_signs_keep_their_side_in_persian():
    assert "\u2068-3\u2069" in worded("4dF", "fa")
