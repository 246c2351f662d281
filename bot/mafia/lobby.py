"""Before the deal: seats, options, the role editor, and the start."""

from dataclasses import replace
from typing import assert_never

from bot.dice.chance import SeededDraw
from bot.mafia.commands import (
    AcceptComputers,
    Departure,
    HostCommand,
    Join,
    LobbyCommand,
    Prepare,
    SetComputers,
    SetOption,
    SetRole,
    Start,
    ToggleAttribute,
    UsePreset,
)
from bot.mafia.deal import deal
from bot.mafia.events import CountdownChanged, Departed, Joined, OptionSet, RoleDealt, SetupChanged, Started
from bot.mafia.flow import begin
from bot.mafia.options import Mode, Scenario, parse_option, rules_for
from bot.mafia.presets import simple_roles
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import ROLES, Attribute, Role
from bot.mafia.setups import editable_roles, fault, fill, first_roles, slots_of, with_citizens
from bot.mafia.state import MAX_PLAYERS, MAX_RELAYED_PEOPLE, Game, Lineup, Player
from bot.mafia.turn import Turn, member, stream
from bot.mafia.views import announcement, card

ANYONE_STARTS_SECONDS = 180
PUBLIC_QUORUM = 5
COUNTDOWN_SECONDS = 60
OFFER_SECONDS = 60
_FILLED_TABLE = 7
_FILLED_COUNTDOWN_SECONDS = 15


def require_host(game: Game, command: HostCommand) -> None:
    if not (overrules(game, command) or (command.by is not None and command.by == game.host)):
        raise Refused(Reason.NOT_HOST)


def overrules(game: Game, command: HostCommand) -> bool:
    """An admin and a table's moderator need nobody's agreement."""
    return command.admin or game.mode is Mode.TABLE


def run_lobby(turn: Turn, command: LobbyCommand) -> None:
    game = turn.game
    if game.dealt:
        raise Refused(Reason.ALREADY_STARTED)
    if isinstance(command, HostCommand) and not _starts_without_host(turn, command):
        require_host(game, command)
    match command:
        case Join(player):
            _join(turn, player)
        case SetComputers(count=count):
            _set_computers(turn, count)
        case AcceptComputers(player):
            _accept_computers(turn, player)
        case SetOption():
            _set_option(turn, command)
        case SetRole(role=role, count=count):
            _set_role(turn, role, count)
        case ToggleAttribute(attribute=attribute):
            _toggle_attribute(turn, attribute)
        case UsePreset():
            game.lineup = Lineup()
            turn.emit(SetupChanged())
        case Prepare():
            pass
        case Start(mafia=mafia) if mafia is not None:
            _require_count(mafia)
            _deal(turn, simple_roles(mafia, command.doctor, command.detective))
        case Start():
            start(turn)
        case _:
            assert_never(command)


def _starts_without_host(turn: Turn, command: HostCommand) -> bool:
    game = turn.game
    waited = turn.now >= game.opened_at + ANYONE_STARTS_SECONDS
    return (
        isinstance(command, Start) and waited and game.mode is not Mode.PUBLIC and bool(game.find(command.by))
    )


def _require_count(count: int) -> None:
    if not 0 <= count <= MAX_PLAYERS:
        raise Refused(Reason.BAD_VALUE)


def _join(turn: Turn, player: int) -> None:
    game = turn.game
    if player <= 0:
        raise Refused(Reason.NO_SUCH_PLAYER)
    if game.find(player):
        raise Refused(Reason.ALREADY_JOINED)
    if game.mode in (Mode.PRIVATE, Mode.PUBLIC) and len(game.people) >= MAX_RELAYED_PEOPLE:
        raise Refused(Reason.FULL, number=MAX_RELAYED_PEOPLE)
    _seat(turn, player)
    if game.host is None and game.mode in (Mode.GROUP, Mode.PRIVATE):
        game.host = player
    review_countdown(turn)


def _seat(turn: Turn, player: int) -> None:
    if len(turn.game.players) >= MAX_PLAYERS:
        raise Refused(Reason.FULL, number=MAX_PLAYERS)
    turn.game.players += (Player(player),)
    turn.emit(Joined(player))


def unseat(turn: Turn, player: int, reason: Departure) -> None:
    turn.game.players = tuple(seated for seated in turn.game.players if seated.id != player)
    turn.emit(Departed(player, reason))


def _set_computers(turn: Turn, count: int) -> None:
    game = turn.game
    if game.mode is Mode.TABLE:
        raise Refused(Reason.WRONG_MODE)
    if count < 0:
        raise Refused(Reason.BAD_VALUE)
    present = [player.id for player in game.players if player.computer]
    for surplus in present[count:]:
        unseat(turn, surplus, Departure.LEFT)
    for _ in range(count - len(present)):
        _seat(turn, next(id_ for id_ in range(-1, -MAX_PLAYERS - 2, -1) if not game.find(id_)))


def _accept_computers(turn: Turn, player: int) -> None:
    game = turn.game
    member(game, player)
    if not game.computers_offered:
        raise Refused(Reason.NOT_OFFERED)
    _set_computers(turn, _FILLED_TABLE - len(game.people))
    _count_down(turn, turn.now + _FILLED_COUNTDOWN_SECONDS)


def review_countdown(turn: Turn) -> None:
    """A public lobby counts down while it has enough players."""
    game = turn.game
    enough = len(game.players) >= PUBLIC_QUORUM
    if game.mode is Mode.PUBLIC and enough == (game.phase.deadline is None):
        _count_down(turn, turn.now + COUNTDOWN_SECONDS if enough else None)


def _count_down(turn: Turn, deadline: float | None) -> None:
    turn.update_phase(deadline=deadline)
    turn.game.computers_offered = False
    turn.game.offer_at = turn.now + OFFER_SECONDS if deadline is None else None
    turn.emit(CountdownChanged(deadline))


def _set_option(turn: Turn, command: SetOption) -> None:
    game = turn.game
    option, value = parse_option(command.name, command.value)
    scenario = game.rules.scenario
    game.options = game.options | {option.value: value}
    game.rules = rules_for(game.mode, game.options)
    if game.rules.scenario is not scenario:
        game.lineup = Lineup()
    turn.emit(OptionSet(option, value))


def _set_role(turn: Turn, role: Role, count: int) -> None:
    game = turn.game
    if role not in editable_roles(game.rules.scenario):
        raise Refused(Reason.BAD_VALUE if role is Role.CITIZEN else Reason.NOT_IN_SCENARIO)
    _require_count(count)
    if count > 1 and ROLES[role].unique:
        raise Refused(Reason.ONLY_ONE, role=role)
    others = tuple(other for other in first_roles(slots_of(game)) if other is not role)
    game.lineup = replace(game.lineup, roles=others + (role,) * count)
    turn.emit(SetupChanged())


def _toggle_attribute(turn: Turn, attribute: Attribute) -> None:
    game = turn.game
    if game.rules.scenario is not Scenario.TOWN:
        raise Refused(Reason.NOT_IN_SCENARIO)
    wanted = set(game.lineup.attributes) ^ {attribute}
    game.lineup = replace(game.lineup, attributes=tuple(each for each in Attribute if each in wanted))
    turn.emit(SetupChanged())


def start(turn: Turn) -> None:
    _deal(turn, fill(slots_of(turn.game), stream(turn.game, "preset")))


def _deal(turn: Turn, roles: tuple[Role, ...]) -> None:
    game = turn.game
    if refusal := fault(roles, len(game.players), game.rules):
        raise refusal
    draw = SeededDraw(bytes.fromhex(game.seed))
    ids = [player.id for player in game.players]
    game.players = deal(ids, with_citizens(roles, len(ids)), game.lineup.attributes, draw)
    game.draws = draw.counter
    turn.emit(
        Started(announcement(game)), *(RoleDealt(player.id, card(game, player)) for player in game.players)
    )
    begin(turn)
