"""Text as the Unicode bidi algorithm places it on a screen."""

import unicodedata

from bidi import get_display
from markupsafe import Markup

from bot.i18n import without_tags

DIRECTIONS = (None, "L", "R")
"""A client may take a line's direction from the line, from the message, or from its own language."""


def on_screen(html, direction=None):
    """Each line's visible characters from left to right, so a Persian word comes out backwards."""
    lines = without_tags(Markup(html)).split("\n")
    return [_visible(get_display(line, base_dir=direction)) if line else "" for line in lines]


def backwards(words):
    """Right-to-left words as `on_screen` gives them."""
    return _visible(words)[::-1]


def _visible(text):
    return "".join(character for character in text if unicodedata.category(character) != "Cf")
