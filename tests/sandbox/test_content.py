from contextlib import suppress
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sandbox import ApiError, parse_html

quick = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("html", "text", "entities"),
    [
        ("🎲 <B>1<i>2</i></B>", "🎲 12", [("bold", 3, 2), ("italic", 4, 1)]),
        ("&lt;&gt;&amp;&quot;&#65;&#x42;&nbsp;&#0; >", '<>&"AB&nbsp;&#0; >', []),
        ("  \n<s>a </s>\n", "a", [("strikethrough", 0, 1)]),
        ("<pre>  ^</pre>", "  ^", [("pre", 0, 3)]),
        ("<span class='tg-spoiler' x=y>a</span>", "a", [("spoiler", 0, 1)]),
        (
            "<blockquote expandable>a<blockquote>b</blockquote></blockquote>",
            "ab",
            [("expandable_blockquote", 0, 2)],
        ),
        ("<code>a<b>b</b></code>", "ab", [("code", 0, 2)]),
        ("<b>a<code>b</code>c</b>", "abc", [("bold", 0, 1), ("code", 1, 1), ("bold", 2, 1)]),
        ('<a href="javascript:alert(1)">a</a><b></b>', "a", []),
        ('<a href="https://a.example/?a>b">a<a href="b.example">b</a></a>', "ab", [("text_link", 0, 2)]),
        ('<tg-time unix="5" format="r">soon</tg-time>', "soon", [("date_time", 0, 4)]),
        (
            "/r @ann 1/2 <code>@bob</code>",
            "/r @ann 1/2 @bob",
            [("bot_command", 0, 2), ("mention", 3, 4), ("code", 12, 4)],
        ),
    ],
)
def test_html_becomes_text_and_entities(html, text, entities):
    content = parse_html(html)
    assert content.text == text
    assert [(entity["type"], entity["offset"], entity["length"]) for entity in content.entities] == entities


@pytest.mark.parametrize(
    ("html", "ending"),
    [
        ("я d6<3 x", 'can\'t parse entities: Unsupported start tag "3" at byte offset 5'),
        ("a<br>", 'Unsupported start tag "br" at byte offset 1'),
        ("a<b", "Unclosed start tag at byte offset 1"),
        ('<a href="x', "Unclosed start tag at byte offset 0"),
        ("<b>a</b", "Unclosed end tag at byte offset 4"),
        ("a</b>", "Unexpected end tag at byte offset 1"),
        ("<i><b>a</i></b>", 'Unmatched end tag at byte offset 7, expected "</b>", found "</i>"'),
        ("<b>a", 'Can\'t find end tag corresponding to start tag "b"'),
        ("<span>a</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
        ("", "message text is empty"),
        ("<b> </b>\n", "text must be non-empty"),
        ("\ud800", "strings must be encoded in UTF-8"),
        pytest.param("a" * 4097, "message is too long", id="long"),
        pytest.param("<b></b>" * 5000 + "a", "text is too long", id="long source"),
        pytest.param(f'<a href="a.example/{"x" * 200}">a</a> ' * 50, "ENTITIES_TOO_LONG", id="long links"),
    ],
)
def test_refusals(html, ending):
    with pytest.raises(ApiError) as refusal:
        parse_html(html)
    assert refusal.value.description.startswith("Bad Request: ")
    assert refusal.value.description.endswith(ending)


def test_length_counts_code_points_after_parsing():
    assert len(parse_html(f"<b>{'🎲' * 4096}</b> ").text) == 4096


def test_entities_past_the_cap_are_dropped_silently():
    content = parse_html("<b>1</b> " * 103)
    assert (len(content.entities), content.dropped_entities) == (100, 3)


@quick
@given(st.text(min_size=1).filter(str.strip))
def test_escaped_text_comes_back(text):
    assert parse_html(escape(text)).text == text.strip()


@quick
@given(
    st.lists(st.sampled_from(["<b>", "</b>", "<code>", "</code>", "<a href=", *"<>/\"'= &#1я"])).map("".join)
)
def test_anything_is_refused_or_has_entities_within_its_text(html):
    with suppress(ApiError):
        content = parse_html(html)
        assert all(0 <= span.start < span.end <= len(content.text) for span in content.spans)
