"""Loaded dice, and text that is or nearly is notation."""

from hypothesis import settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def loaded(*faces):
    """A `draw` that shows these faces in turn."""
    waiting = iter(faces)
    return lambda sides: next(waiting)


def highest(sides):
    return sides


_PIECES = [
    *[
        "0",
        "1",
        "2",
        "6",
        "20",
        "100",
        "1.5",
        "999999999999999",
        "d",
        "d6",
        "4d6",
        "d20",
        "dF",
        "d%",
        "k",
        "kh",
        "kl",
        "dl",
        "!",
        "!!",
        "!p",
        "r",
        "ro",
        "min",
        "max",
        "s",
        "sd",
        "cs",
        "cf",
        "f",
    ],
    *[
        "<",
        ">=",
        "=",
        "+",
        "-",
        "*",
        "/",
        "%",
        "**",
        "^",
        "(",
        ")",
        "{",
        "}",
        ",",
        ";",
        "#",
        "x",
        "3x",
        "vs",
        "dc",
        "adv",
        "dis",
        "floor(",
        "pow(",
        "sqrt(",
        ".",
        ":",
        "|",
        "1.",
        "•",
        "<b>",
        "&",
        "@name",
    ],
    *[
        '"',
        "'",
        "«",
        "»",
        "`",
        "к",
        "в",
        "۲",
        "د",
        "،",
        "２",
        "≥",
        "²",
        "İ",
        "🔥",
        "word",
        "слово",
        "\u200e",
        "\u202e",
        "�",
        "\x00",
    ],
    *[" ", " ", "\n", "\r\n", "\t"],
]
any_text = st.lists(st.sampled_from(_PIECES), max_size=14).map("".join) | st.text(max_size=30)

_modifiers = st.sampled_from(
    ["kh2", "dl", "kl(d2)", "!", "!!>4", "!p", "r<2", "ro1", "min2", "max5", "s", "sd", "cs>4", "cf2"]
)
_pools = st.builds(
    lambda dice, modifiers: " ".join([dice, *modifiers]),
    st.sampled_from(["d6", "4d6", "d20", "9d10", "4dF", "(d3)d8", "0d6", "{d6+2d8}"]),
    st.lists(_modifiers, max_size=3),
)
expressions = st.recursive(
    _pools | st.sampled_from(["0", "3", "2.5", "(9**299)"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                "{}+{}",
                "{}-{}",
                "{}*{}",
                "{}/{}",
                "({})%{}",
                "-{}^{}",
                "max({},{})",
                "{{{},{}}}kh",
                "{{{{{},{}}}>3f1}}",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=6,
)
