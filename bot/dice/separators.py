"""Line breaks, semicolons and commas sometimes part two rolls, and are sometimes mere text."""

import re
from collections.abc import Iterator

from bot.dice.folding import QUOTES
from bot.dice.labels import BREAK_IN_LABEL, LABEL_START

_WORDS_BETWEEN = "vs|dc|ac"
_BREAK_WITHIN_ROLL = re.compile(
    rf"""
    (?: [-+*/^<>=,({{] | (?<![a-z])(?:{_WORDS_BETWEEN}) ) [ \n]+
    | (?<![ \n]) [ \n]++ (?= [-+*/%^<>=!,)}}\[] | (?:{_WORDS_BETWEEN}|adv|dis|crit|[kd][hl]) | \Z )
    """,
    re.VERBOSE,
)
_CLOSED_LABEL = re.compile(rf"(?P<label>(?P<quote>[{QUOTES}])(?:(?!(?P=quote)).)*(?P=quote) *)(?P<comma>,)?")


def readings(text: str, lenient: bool) -> Iterator[str]:
    """The folded text with its separators settled, likeliest way first. Every character keeps its place."""
    label = LABEL_START.search(text)
    split = label.start() if label else len(text)
    head, tail = text[:split], text[split:]
    if not lenient:
        lines = _BREAK_WITHIN_ROLL.sub(lambda gap: gap[0].replace("\n", " "), head)
        yield lines + _CLOSED_LABEL.sub(lambda found: found["label"] + ";" * bool(found["comma"]), tail)
    one_line = head.replace("\n", " ")
    yield one_line + tail
    yield text
    if tail.startswith(tuple(QUOTES)) and tail.rstrip().endswith(tail[0]):
        # No roll follows the label's closer, so the label may run on to the last one.
        yield one_line + re.sub("[;\n]", BREAK_IN_LABEL, tail.rstrip())
