"""A host's preparations: computer players, the countdown, and the start."""

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.runner import DeniedError
from bot.mafia import (
    AcceptComputers,
    Option,
    Reason,
    Refused,
    SetComputers,
    SetOption,
    Start,
)
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games
from bot.telegram.mafia.names import folded
from bot.telegram.mafia.permissions import rights_of
from bot.telegram.mafia.views.advice import advice, may_show_roles, remedy_buttons
from bot.telegram.mafia.views.phrases import Phrases

_LONGEST_NUMBER = 3


async def start(games: Games, caller: Caller) -> None:
    numbers = [_number(word) for word in caller.argument.split()]
    if None in numbers or len(numbers) > 3:
        raise DeniedError(caller.t("mafia.usage.start"))
    mafia, doctor, detective = [*numbers, None, None, None][:3]
    rights = await rights_of(games, caller)
    dealt: list[tuple[int, set[int]]] = []

    def deal(change: RoomChange) -> Markup | None:
        room = change.room
        unreachable = [player for player in room.public.people if room.people[player].blocked]
        try:
            change.play(Start(rights.by, mafia, doctor != 0, detective != 0, admin=rights.admin))
        except Refused as refused:
            if refused.reason == Reason.NOT_HOST and room.public.host:
                raise DeniedError(caller.t("mafia.lobby.host_starts")) from None
            if (
                mafia is None
                and room.in_lobby
                and refused.reason != Reason.NOT_HOST
                and room.views.setup.fault
            ):
                raise _unplayable(Phrases(room, caller.t), caller) from None
            raise
        if unreachable:
            raise DeniedError(
                caller.t("mafia.join.unreachable", names=Phrases(room, caller.t).names(unreachable))
            )
        room.menu = None
        if room.group_id:
            dealt.append((room.group_id, set(room.people)))
        return None if caller.private else caller.signpost(room)

    await games.change(caller, deal)
    for group_id, players in dealt:
        games.services.replies.make_way(group_id, players)


def _unplayable(phrases: Phrases, caller: Caller) -> DeniedError:
    """Only the host may learn of roles that are a secret, and a typed answer is read by the whole group."""
    is_host = caller.user.id == phrases.public.host
    with_roles = may_show_roles(phrases) or (is_host and (caller.pressed or caller.private))
    return DeniedError(advice(phrases, with_roles=with_roles), remedy_buttons(phrases, with_roles=with_roles))


async def set_computers(games: Games, caller: Caller) -> None:
    wanted, step = _number(caller.argument), {"+": 1, "-": -1}.get(caller.argument)
    if wanted is None and step is None and caller.argument != "fill":
        raise DeniedError(caller.t("mafia.usage.bots"))
    rights = await rights_of(games, caller)

    def fill(change: RoomChange) -> Markup:
        public = change.room.public
        present = sum(player.computer for player in public.seats)
        missing = max(0, public.scenario.sizes[0] - len(public.seats))
        count = max(0, present + (step or missing)) if wanted is None else wanted
        change.play(SetComputers(rights.by, count, admin=rights.admin))
        return caller.t("mafia.computers_set", count=count)

    await games.change(caller, fill)


async def accept_computers(games: Games, caller: Caller) -> None:
    await games.play(caller, AcceptComputers(caller.user.id))


async def hold(games: Games, caller: Caller) -> None:
    """Stops this lobby's countdown, or lets it run again. Unlike an option, it is not saved for the group."""
    rights = await rights_of(games, caller)
    await games.play(
        caller, SetOption(rights.by, Option.AUTO_START, int(caller.argument == "0"), admin=rights.admin)
    )


async def switch_scenario(games: Games, caller: Caller) -> None:
    """For this lobby alone."""
    rights = await rights_of(games, caller)
    await games.play(caller, SetOption(rights.by, Option.SCENARIO, caller.argument, admin=rights.admin))


def _number(word: str) -> int | None:
    digits = folded(word)
    return int(digits) if digits.isdecimal() and len(digits) <= _LONGEST_NUMBER else None
