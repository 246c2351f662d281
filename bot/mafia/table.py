"""Face to face: what the moderator says and records."""

from dataclasses import dataclass, replace
from typing import assert_never

from bot.dice.chance import shuffled
from bot.mafia.commands import Accuse, Lynch, ModeratorCommand, Proceed, RecordVerdict
from bot.mafia.events import DayEnd, Event
from bot.mafia.flow import dusk
from bot.mafia.night import resolve_night
from bot.mafia.offers import open_verbs
from bot.mafia.options import Mode
from bot.mafia.phases import conclude, open_trial, pass_verdict
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import CULT_WAKE, LODGE, MAFIA_WAKE, MASONS_WAKE, ROLES, Role, Side, Verb
from bot.mafia.state import Game, PhaseKind, Player
from bot.mafia.turn import Turn, living_target, stream

INTRO_TURN_SECONDS = 20


@dataclass(frozen=True, slots=True)
class Call:
    """One waking. A role that was dealt twice is called twice, in seat order."""

    role: Role
    """For a team, MASON, MAFIOSO or CULTIST."""
    team: bool
    awake: tuple[int, ...]
    """Who opens their eyes: nobody if they are dead or converted, and the call is made all the same."""
    verb: Verb | None
    """What to ask for; `None` when a team only meets."""
    actor: int | None
    """Whose `Act` records the answer; `None` if there is none to record."""


def wake_order(game: Game) -> tuple[Call, ...]:
    """Tonight's calls. They depend on the roles dealt and the night's number alone."""
    first_night = game.phase.number <= 1
    dealt = {player.dealt for player in game.players}
    calls: list[tuple[int, Call]] = []

    def call(place: int, role: Role, awake: list[Player], verb: Verb | None, *, team: bool = True) -> None:
        actor = next((player.id for player in awake if verb in open_verbs(game, player)), None)
        calls.append((place, Call(role, team, tuple(player.id for player in awake), verb, actor)))

    def members(side: Side) -> list[Player]:
        return [player for player in game.living if player.spec.side is side]

    if first_night and Role.MASON in dealt:
        call(MASONS_WAKE, Role.MASON, [player for player in game.living if player.role in LODGE], None)
    if any(ROLES[role].side is Side.MAFIA for role in dealt):
        call(MAFIA_WAKE, Role.MAFIOSO, members(Side.MAFIA), None if first_night else Verb.KILL)
    if Role.CULT_LEADER in dealt:
        call(CULT_WAKE, Role.CULTIST, members(Side.CULT), Verb.CONVERT)
    for player in game.players:
        spec = ROLES[player.dealt]
        waits = spec.side is Side.MAFIA or (spec.verb is Verb.CHECK and not game.rules.first_check)
        if spec.wake is not None and not (first_night and waits):
            awake = [player] if player.alive and player.role is player.dealt else []
            call(spec.wake, player.dealt, awake, spec.verb, team=False)
    return tuple(made for _, made in sorted(calls, key=lambda placed: placed[0]))


def signals(game: Game) -> tuple[Event, ...]:
    """What to signal before dawn, if the night ended now: findings, notices and changes of role."""
    if game.phase.kind is not PhaseKind.NIGHT:
        return ()
    _, secrets = resolve_night(Turn(replace(game), now=0))
    return tuple(secrets)


def speaking_order(game: Game) -> tuple[int, ...]:
    """The rolled order of the introductions."""
    order = shuffled(game.players, stream(game, "introductions"))
    return tuple(player.id for player in order if player.alive)


def moderate(turn: Turn, command: ModeratorCommand) -> None:
    game = turn.game
    if game.mode is not Mode.TABLE:
        raise Refused(Reason.WRONG_MODE)
    debating = (PhaseKind.NOMINATION, PhaseKind.VOTE)
    match command:
        case Proceed():
            _require_phase(game, PhaseKind.INTRO, PhaseKind.NIGHT)
            conclude(turn)
        case Accuse(target):
            _require_phase(game, *debating)
            if living_target(game, target).id in game.phase.tried:
                raise Refused(Reason.ALREADY_TRIED, player=target)
            open_trial(turn, target)
        case RecordVerdict(guilty):
            _require_phase(game, PhaseKind.VERDICT)
            pass_verdict(turn, guilty)
        case Lynch(victim):
            _require_phase(game, *debating, PhaseKind.VERDICT)
            if victim is None:
                dusk(turn, DayEnd.SKIPPED)
            else:
                dusk(turn, DayEnd.LYNCH, living_target(game, victim).id)
        case _:
            assert_never(command)


def _require_phase(game: Game, *kinds: PhaseKind) -> None:
    if game.phase.kind not in kinds:
        raise Refused(Reason.WRONG_PHASE)
