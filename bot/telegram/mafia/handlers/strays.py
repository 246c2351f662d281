"""What reaches the bot and is neither a command nor a game's talk."""

import re
from collections.abc import Collection

from bot.hosting.room import by_code
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.handlers.venues import INVITATION, read_code
from bot.telegram.nearest import nearest_command

_CODE = re.compile("[A-Z2-7]{10}")
_LONGEST_CODE = 30


def suggest_command(caller: Caller, word: str, commands: Collection[str], verbs: Collection[str]) -> None:
    """`verbs` are those that follow `/mafia`."""
    t, meant = caller.t, nearest_command(word, {*commands, *verbs})
    command = meant if meant in commands else f"mafia {meant}"
    if meant in commands and not caller.private:
        command = f"{meant}@{caller.source.services.username}"
    # A tap sends a command alone, so one of two words is shown as code, which a tap copies.
    key = "lobby.unknown.command" if meant in commands else "lobby.unknown.verb"
    answer = t(key, command=command) if meant else t("lobby.unknown.none")
    in_relay = caller.private and caller.room and not caller.room.table
    caller.tell(answer + " " + t("lobby.unknown.not_relayed") if in_relay else answer)


async def is_code(games: Games, caller: Caller, text: str) -> bool:
    """Ten letters may be a word too, and one written as a word is a code only if a game has it."""
    if INVITATION.search(text):
        return True
    code = read_code(text[:_LONGEST_CODE])
    if len(text) > _LONGEST_CODE or not _CODE.fullmatch(code) or code.isdecimal():
        return False
    if text.isupper() or re.search(r"[a-z]\d+[a-z]", text, re.IGNORECASE):
        return True
    return games.throttles.code_guesses.allows(caller.user.id) and bool(
        await games.runner.look(by_code(code))
    )
