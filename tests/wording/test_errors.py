import re

import pytest
from hypothesis import given

from bot.dice import Code, NotationError, Span
from bot.dice.rolling import roll_message
from bot.i18n import LANGUAGES, translator, without_tags
from bot.wording.errors import echo, error_message, explain
from tests.dice.samples import any_text, highest, seeded


def message(text):
    try:
        roll_message(text, highest)
    except NotationError as error:
        return error_message(error, text, translator("en"), "/roll")
    return None


def test_an_error_says_what_where_and_what_to_try():
    assert message("d6<3 a<b").splitlines() == [
        "Put a label in quotes, after the roll.",
        "<pre>d6&lt;3 a&lt;b",
        "     ^^^</pre>",
        "Did you mean:",
        "<code>/roll d6&lt;3 &#34;a&lt;b&#34;</code>",
    ]


def test_limits_are_named():
    assert "100," in message("101d6")
    assert "10^300" in message("9**9**9")
    repeats = NotationError(Code.REPEAT_RANGE, Span(0, 0), limit=20)
    assert "از ۱ تا ۲۰ " in explain(repeats, translator("fa")).sentence


@pytest.mark.parametrize("code", Code)
def test_every_language_has_its_own_sentence(code):
    error = NotationError(code, Span(0, 0), limit=5)
    assert len({explain(error, translator(language)).sentence for language in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize(
    ("text", "span", "shown"),
    [
        ("d6\n2к6 $\nd8", (7, 8), "d6\n2к6 $\n    ^\nd8"),
        ("\u2067d\u200e6\t$", (5, 6), "d\u200e6 $\n   ^"),
        ("２ｄ６ $", (4, 5), "２ｄ６ $"),
        ("d6 $ «سلام»", (3, 4), "d6 $ «سلام»"),
        ("d6 $ 🔥", (3, 4), "d6 $ 🔥\n   ^"),
        ("1" * 99 + "$" + "2" * 99, (99, 100), f"…{'1' * 60}${'2' * 60}…\n{' ' * 61}^"),
    ],
)
def test_carets_line_up_or_are_left_out(text, span, shown):
    assert echo(text, Span(*span)) == shown


@seeded
@given(any_text)
def test_any_error_is_text_that_telegram_takes(text):
    if shown := message(text):
        assert 0 < len(without_tags(shown).encode()) <= 4096
        assert "<" not in re.sub(r"<(code|pre)>[^<]*</\1>", "", shown)


def test_a_cure_keeps_its_direction_in_a_persian_message():
    with pytest.raises(NotationError) as refusal:
        roll_message("4d6d1")
    html = error_message(refusal.value, "4d6d1", translator("fa"), "/roll")
    assert "\u2066<code>/roll 4d6dl1</code>\u2069" in html
