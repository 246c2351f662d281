"""Links that lead one member of a group to the private chat.

Their press or command showed that they are in the group, so a link is signed for them alone.
"""

import base64
import hmac

from bot.hosting.messages import Button
from bot.hosting.runner import DeniedError
from bot.telegram.delivery.pacer import Traffic
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.updates.incoming import Press

JOIN_LINK = "join-"
NEXT_GAME = "next"
"""In place of a game's tag."""


def link_parameter(games: Games, user_id: int, group_id: int, tag: str) -> str:
    signature = base64.urlsafe_b64encode(
        games.services.keys.sign("join", user_id, group_id, tag)[:12]
    ).decode()
    return f"{JOIN_LINK}{-group_id:x}-{tag}-{signature}"


def read_link(games: Games, caller: Caller) -> tuple[int, str]:
    """The group's id and the game's tag."""
    try:
        group, tag, _ = caller.argument.removeprefix(JOIN_LINK).split("-", 2)
        group_id = -int(group, 16)
    except ValueError:
        raise DeniedError(caller.t("mafia.join.foreign_link")) from None
    expected = link_parameter(games, caller.user.id, group_id, tag)
    if not hmac.compare_digest(caller.argument.encode(errors="replace"), expected.encode(errors="replace")):
        raise DeniedError(caller.t("mafia.join.foreign_link"))
    return group_id, tag


def send_to_private(games: Games, caller: Caller, parameter: str) -> None:
    link = games.services.deep_link(parameter)
    if isinstance(caller.source, Press):
        caller.source.answer(url=link)
    else:
        is_first = games.throttles.links_offered.allows((caller.chat_id, caller.user.id))
        caller.source.traffic = Traffic.ANSWER if is_first else Traffic.OUTSIDER
        caller.show(
            caller.t("mafia.join.open_chat"), [[Button(caller.t.plain("mafia.button.open_chat"), url=link)]]
        )
