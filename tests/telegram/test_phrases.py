from markupsafe import Markup

from bot.i18n import translator
from bot.telegram.mafia.views.phrases import lines

PARTS = ["one", "", Markup("<blockquote>two</blockquote>"), None, "Ann <3"]


def test_only_persian_lines_with_words_of_their_own_are_marked_right_to_left():
    assert lines(translator("fa"), *PARTS) == "one\n\n<blockquote>two</blockquote>\n\u200fAnn &lt;3"
    assert lines(translator("en"), *PARTS) == "one\n\n<blockquote>two</blockquote>\nAnn &lt;3"
