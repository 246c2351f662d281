import html
import re

import pytest
from hypothesis import given

from bot.dice import Code, NotationError, Span
from bot.dice.rolling import roll_message
from bot.i18n import LANGUAGES, translator, without_tags
from bot.wording.errors import echo, error_message, explain
from tests.dice.samples import any_text, highest, seeded
from tests.support.bidi import DIRECTIONS, backwards, on_screen


def message(text, language="en"):
    try:
        roll_message(text, highest)
    except NotationError as error:
        return error_message(error, text, translator(language), "/roll")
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
        assert "<" not in re.sub(r"<(code|pre)>[^<]*</\1>|<u><b>[^<]*</b></u>", "", shown)


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("language", ["en", "fa"])
def test_persian_notation_is_echoed_marked_and_mended_in_typed_order(language, direction):
    shown = message("۴د۶د۱+۲", language)
    _, echoed, marked, _, *suggestions = on_screen(shown, direction)
    assert echoed == "۴د۶د۱+۲" and echoed in marked
    assert on_screen(re.search("<u><b>(.*)</b></u>", shown)[1]) == ["د"]
    assert suggestions == ["/roll 4d6dl1+2", "/roll (4d6)d1+2"]
    assert on_screen(message("۲د۶+۳ آتش", language), direction)[-1] == f'/roll ۲د۶+۳ "{backwards("آتش")}"'


@pytest.mark.parametrize("code", Code)
def test_the_examples_in_a_persian_sentence_keep_their_order(code):
    sentence = explain(NotationError(code, Span(0, 0), limit=5), translator("fa")).sentence
    shown = "".join(on_screen(sentence))
    for example in re.findall("<code>([ -~]*?)</code>", sentence):
        assert html.unescape(example) in shown


def test_a_marked_fault_pings_nobody():
    assert not re.search(r"@\w", without_tags(message("۲د۶ @someone")).split("\n")[2])
