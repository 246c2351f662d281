"""The `dicedon` command. Each subcommand is a module with `configure(parser)` and `execute(arguments)`."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from bot import __version__

__all__ = ["main"]

_COMMANDS = {
    "run": "run the bot; with no BOT_TOKEN, in a sandbox chat on this machine",
    "roll": "roll dice",
    "odds": "show the chances of a roll",
    "usage": "summarise usage log lines",
    "check": "test the proxy, token, webhook, inline mode and database",
    "backup": "copy the database, while the bot runs",
    "verify": "recompute a finished game's deal and tie-breaks",
    "simulate": "play many games of Mafia with computer players",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    parser = argparse.ArgumentParser(prog="dicedon", description="Tabletop dice and Mafia for Telegram.")
    parser.add_argument("--version", action="version", version=f"dicedon {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary.capitalize() + ".")
        # Only the chosen command is imported: aiogram alone takes seconds to load.
        if words[:1] == [name]:
            command = importlib.import_module(f"{__name__}.{name}")
            command.configure(subparser)
            subparser.set_defaults(execute=command.execute)
    arguments = parser.parse_args(words)
    try:
        status: int = arguments.execute(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would otherwise complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
