"""Commands as people mistype them: `/roll2d6`, `/d20`, `/rol`.

In a group an unknown command may be another bot's, so only what is plainly a roll is taken.
"""

import re

from bot.dice.folding import fold

_TYPED = re.compile(r"/(?P<word>[^\s@]{1,100})(?P<bot>@\w+)?(?P<rest>.*)", re.DOTALL)
_RUN_TOGETHER = re.compile(r"(?P<name>roll|full|secret|odds|random|r)[:=]?(?P<notation>.+)", re.IGNORECASE)
_DICE = re.compile(r"(?:\d+x)?(?:\d*d?[dwкдد](?:[2-9%]|\d\d+)|\d+df)(?:$|\W|(?:[kd][hl]?|ro?)\d|adv|dis)")
_NUMBER = re.compile(r"[-+]?\d+$")
_ARGUMENTS = re.compile(r"\s+[-+({]*(?:\d|[a-zкдد]{1,3} ?[-+]?[\d%])")
_SLIPS = {
    # With the word in Cyrillic and Persian letters, and typed on those keyboards.
    "roll": "rol rool rolll rroll rlol orll rll ролл рол رول кщдд к قخمم",
    "full": "ful fulll агдд",
    "odds": "odd ods",
}
_MEANT = {slip: command for command, slips in _SLIPS.items() for slip in slips.split()}


def respell(text: str) -> str | None:
    """The command that was meant, still addressed to the bot that it named."""
    typed = _TYPED.fullmatch(text)
    if typed is None:
        return None
    word, bot, rest = typed["word"], typed["bot"] or "", typed["rest"]
    if command := _MEANT.get(word.lower()):
        # To another bot, "/rol admin" may be Spanish for a role.
        is_roll = _ARGUMENTS.match(fold(rest[:100]).text) or (command == "roll" and not rest.strip())
        return f"/{command}{bot}{rest}" if is_roll else None
    if joined := _RUN_TOGETHER.fullmatch(word):
        name, notation = joined["name"], fold(joined["notation"]).text
        # /roll20 is ours, but /r34 is not.
        if _DICE.match(notation) or (len(name) > 1 and _NUMBER.match(notation)):
            return f"/{name}{bot} {joined['notation']}{rest}"
    return f"/roll{bot} {word}{rest}" if _DICE.match(fold(word).text) else None


def is_bare_roll(text: str) -> bool:
    """Whether a message with no command opens with dice, as `2d6+3` and `(d20+5)*2` do."""
    return bool(_DICE.match(fold(text[:100]).text.lstrip("({")))
