import re
from pathlib import Path

import bot

# The group may come from an f-string's field.
_POSSESSIVE_GROUP = re.compile(r"(?:(?<!\\)\)|\{_?[A-Z_]+\})(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """Debian 12's Python 3.11.2 matches `(?:ab)*+` wrongly, or raises SystemError. `(?>(?:ab)*)` is sound."""
    sources = Path(bot.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if _POSSESSIVE_GROUP.search(path.read_text())] == []
