"""`dicedon roll`: the roller in a terminal."""

import argparse
import json
import os
import re
import sys

from markupsafe import Markup

from bot.cli.notation import print_error, take_notation, terminal_language, typed_notation
from bot.dice import NotationError, Result
from bot.dice.results import kept_pools
from bot.dice.rolling import roll_message
from bot.i18n import without_tags
from bot.wording.notes import other_spellings
from bot.wording.results import dice_line, result_line, total_line
from bot.wording.text import cleaned

_TAG = re.compile(r"<(/?)([bsu])>")
_ANSI = {"b": ("\x1b[1m", "\x1b[22m"), "s": ("\x1b[9m", "\x1b[29m"), "u": ("\x1b[4m", "\x1b[24m")}
_PLAIN = {"b": ("*", "*"), "s": ("~", "~"), "u": ("_", "_")}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print each result as a line of JSON")
    take_notation(parser, "2d6+3 or '6x4d6kh3 # stats'")


def execute(arguments: argparse.Namespace) -> int:
    text = typed_notation(arguments, "--json")
    if text is None:
        return 0
    try:
        rolls = roll_message(text)
    except NotationError as error:
        print_error(error, text, "roll")
        return 1
    for rolled in (each for each in rolls if each.results):
        if "--json" in arguments.words:
            print(*(json.dumps(_fields(result, rolled.label)) for result in rolled.results), sep="\n")
            continue
        if rolled.label:
            print(f"# {cleaned(rolled.label)}")
        for result in rolled.results:
            print(without_tags(result_line(result)))
            if total := total_line(result):
                print(f"  {without_tags(total)}")
            if dice := dice_line(result):
                print(f"  {_styled(dice)}")
    if notes := other_spellings(text, rolls, terminal_language()):
        print(without_tags(notes), file=sys.stderr)
    return 0


def _styled(dice: Markup) -> str:
    marks = _ANSI if sys.stdout.isatty() and not os.environ.get("NO_COLOR") else _PLAIN
    return _TAG.sub(lambda tag: marks[tag[2]][bool(tag[1])], str(dice))


def _fields(result: Result, label: str | None) -> dict[str, object]:
    dice = [
        {"sides": die.sides or "F", "value": die.value, "kept": not die.dropped}
        for pool in kept_pools(result.term)
        for die in pool.dice
        if die.subtotal is None
    ]
    names = ("expression", "total", "successes", "failures", "degree", "natural")
    verdict: dict[str, object] = {"verdict": result.verdict} if result.verdict else {}
    if result.system:
        verdict["notes"] = result.system.outcome.notes
    return {
        **{name: getattr(result, name) for name in names},
        **verdict,
        "label": label,
        "dice": dice,
    }
