"""What the commands that take dice notation share."""

import argparse
import os
import shlex
import sys

from bot.dice import NotationError
from bot.i18n import Translator, translator, without_tags
from bot.wording.errors import echo, explain


def take_notation(parser: argparse.ArgumentParser, example: str) -> None:
    """Call it last. Notation may begin with a minus, so every word arrives in `words`, options included."""
    parser.add_argument("words", nargs="*", metavar="NOTATION", help=f"such as {example}")
    parser.set_defaults(print_help=parser.print_help)
    parser.prefix_chars = ""


def typed_notation(arguments: argparse.Namespace, *options: str) -> str | None:
    """None once it has printed the help that was asked for."""
    if {"-h", "--help"} & set(arguments.words):
        arguments.print_help()
        return None
    return " ".join(word for word in arguments.words if word not in options)


def terminal_language() -> Translator:
    return translator(os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG"))


def print_error(error: NotationError, text: str, command: str) -> None:
    explanation = explain(error, terminal_language())
    lines = [without_tags(explanation.sentence), echo(text, error.span), without_tags(explanation.hint)]
    lines += [f"  dicedon {command} {shlex.quote(suggestion)}" for suggestion in explanation.suggestions]
    print(*filter(None, lines), sep="\n", file=sys.stderr)
