"""A person's Claim, Accuse, Vouch and Ask, by button or typed."""

from markupsafe import Markup

from bot.hosting.change import RoomChange
from bot.hosting.runner import DeniedError, NoRoomError
from bot.mafia import Ground, Role, Say, Saying, Statement
from bot.telegram.mafia import confirming
from bot.telegram.mafia.caller import Caller
from bot.telegram.mafia.games import Games, Handler
from bot.telegram.mafia.handlers.leaving import take_seat_back
from bot.telegram.mafia.handlers.playing import as_player
from bot.telegram.mafia.names import folded
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.statement_menus import statement_choices
from bot.telegram.mafia.views.statements import (
    BY_PEOPLE,
    claimable_roles,
    claims_of,
    sayings_in,
    statement_button,
)
from bot.telegram.updates.incoming import IncomingMessage
from bot.wording.text import user_text

_OPINION = "opinion"


def typed(saying: Saying) -> Handler:
    """With nothing named, it offers the choices."""

    async def say(games: Games, caller: Caller) -> None:
        phrases = await _as_speaker(games, caller, saying)
        replying = isinstance(caller.source, IncomingMessage) and caller.source.replied_to
        if saying is not Saying.CLAIM and (caller.argument or replying):
            await _say_of(games, caller, phrases, saying, caller.target(phrases), ground=None)
        elif not caller.argument:
            caller.show(caller.t(f"talk.pick.{saying}"), statement_choices(phrases, caller.user.id, saying))
        elif role := _role_called(phrases, caller.argument):
            await _say(games, caller, Statement(caller.user.id, saying, role=role.id))
        else:
            unknown = caller.t("talk.unknown_role", text=user_text(caller.argument, 40))
            caller.show(unknown, statement_choices(phrases, caller.user.id, saying))

    return say


async def offer(games: Games, caller: Caller) -> None:
    saying = _read_saying(caller.argument)
    phrases = await _as_speaker(games, caller, saying)
    choices = statement_choices(phrases, caller.user.id, saying)
    await confirming.show_to_caller(games, caller, caller.t(f"talk.pick.{saying}"), choices)


async def make(games: Games, caller: Caller) -> None:
    kind, subject, ground = [*caller.argument.split(" "), "", ""][:3]
    saying = _read_saying(kind)
    phrases = await _as_speaker(games, caller, saying)
    players = {str(seat.seat): seat.id for seat in phrases.public.seats}
    if saying is Saying.CLAIM:
        await _say(games, caller, Statement(caller.user.id, saying, role=subject))
    elif subject in players:
        await _say_of(games, caller, phrases, saying, players[subject], ground or None)
    else:
        raise NoRoomError
    confirming.withdraw(games, caller)


def _read_saying(name: str) -> Saying:
    if name not in BY_PEOPLE:
        raise NoRoomError
    return Saying(name)


async def _as_speaker(games: Games, caller: Caller, saying: Saying) -> Phrases:
    """Refuses before a choice is offered that could not be made."""
    phrases = await as_player(games, caller)
    if refusal := phrases.room.views.why_unheard(caller.user.id):
        raise DeniedError(phrases.refusal(refusal))
    if saying not in sayings_in(phrases.public):
        raise DeniedError(caller.t("mafia.refused.no_claims"))
    return phrases


def _role_called(phrases: Phrases, name: str) -> Role | None:
    """In the reader's language or by id: the whole name, or else a beginning that fits one role alone."""
    wanted, roles = folded(name), claimable_roles(phrases.public)
    names = {role: (folded(phrases.t.plain(f"roles.{role.key}.name")), role.id) for role in roles}
    found = [role for role in roles if wanted in names[role]] or [
        role for role in roles if names[role][0].startswith(wanted)
    ]
    return found[0] if len(found) == 1 else None


async def _say_of(
    games: Games, caller: Caller, phrases: Phrases, saying: Saying, target: int, ground: str | None
) -> None:
    """Whoever has claimed to be an investigator is asked whether this is a finding."""
    public, speaker, t = phrases.public, caller.user.id, caller.t
    claimed = public.scenario.role.get(claims_of(public).get(speaker, ""))
    may_report = saying is not Saying.ASK and claimed and any(each.learns for each in claimed.abilities)
    if may_report and ground is None and target != speaker:
        keyboard = [
            [statement_button(phrases, t.plain(f"talk.button.{each}"), saying, public[target].seat, each)]
            for each in (Ground.FINDING, _OPINION)
        ]
        await confirming.show_to_caller(
            games, caller, t("talk.pick.ground", name=phrases.name(target)), keyboard
        )
        return
    is_finding = may_report and ground == Ground.FINDING
    await _say(
        games, caller, Statement(speaker, saying, target, ground=Ground.FINDING if is_finding else None)
    )


async def _say(games: Games, caller: Caller, statement: Statement) -> None:
    def say(change: RoomChange) -> Markup | None:
        change.play(Say(statement))
        take_seat_back(change, statement.speaker)
        return caller.signpost(change.room)

    await games.change(caller, say)
