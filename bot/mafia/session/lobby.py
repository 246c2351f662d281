"""Before the deal: seats, options, the role editor, and the start."""

from collections import Counter
from typing import assert_never

from msgspec.structs import replace

from bot.mafia.engine.agenda import begin
from bot.mafia.engine.deal import deal, enter_deal
from bot.mafia.engine.knowledge import announcement, card
from bot.mafia.engine.offers import member
from bot.mafia.engine.rules import parse_option, rules_for
from bot.mafia.model.change import Change
from bot.mafia.model.commands import (
    AcceptComputers,
    Departure,
    EnterDeal,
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
    UseSetup,
)
from bot.mafia.model.events import (
    Departed,
    Joined,
    OptionSet,
    RoleDealt,
    SetupChanged,
    Started,
)
from bot.mafia.model.options import settings_of
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import Role, scenario_of
from bot.mafia.model.state import Game, Lineup, Player, Rules
from bot.mafia.model.ways import MAX_PLAYERS
from bot.mafia.session.countdown import count_down, leave_time_to_join, restart_countdown
from bot.mafia.session.setups import (
    fault,
    first_roles,
    rolled_roles,
    setup,
    unedited_seatings,
    whole_deck,
)

ANYONE_STARTS_SECONDS = 180
_FILLED_TABLE = 7
_FILLED_COUNTDOWN_SECONDS = 15


def require_host(game: Game, command: HostCommand) -> None:
    if not (overrules(game, command) or (command.by is not None and command.by == game.host)):
        raise Refused(Reason.NOT_HOST)


def overrules(game: Game, command: HostCommand) -> bool:
    """An admin and a moderator need nobody's agreement."""
    return command.admin or game.rules.way.moderated


def run_lobby(change: Change, command: LobbyCommand) -> None:
    game = change.game
    if game.dealt:
        raise Refused(Reason.ALREADY_STARTED)
    if isinstance(command, HostCommand) and not _starts_without_host(change, command):
        require_host(game, command)
    match command:
        case Join(player):
            _join(change, player)
        case SetComputers(count=count):
            _set_computers(change, count)
        case AcceptComputers(player):
            _accept_computers(change, player)
        case SetOption():
            _set_option(change, command)
        case SetRole(role=role, count=count):
            _set_role(change, role, count)
        case ToggleAttribute(attribute=attribute):
            _toggle_attribute(change, attribute)
        case UsePreset():
            game.lineup = Lineup()
            change.emit(SetupChanged())
        case UseSetup(options=options, lineup=lineup):
            _use_rules(game, rules_for(game.rules.mode, options))
            game.lineup = lineup
            change.emit(SetupChanged())
        case Prepare():
            pass
        case Start(mafia=mafia) if mafia is not None:
            _deal(change, _counted_roles(game, mafia, command.doctor, command.detective))
        case Start():
            start(change)
        case EnterDeal(roles=roles):
            _enter_deal(change, roles)
        case _:
            assert_never(command)
    if isinstance(command, HostCommand) and not game.dealt:
        restart_countdown(change)


def _starts_without_host(change: Change, command: HostCommand) -> bool:
    game = change.game
    waited = change.now >= game.opened_at + ANYONE_STARTS_SECONDS
    return (
        isinstance(command, Start)
        and waited
        and not game.rules.way.starts_itself
        and bool(game.find(command.by))
    )


def _require_count(count: int) -> None:
    if not 0 <= count <= MAX_PLAYERS:
        raise Refused(Reason.BAD_VALUE)


def _counted_roles(game: Game, mafia: int, doctor: bool, detective: bool) -> tuple[Role, ...]:
    roles = scenario_of(game).counted_roles
    if roles is None:
        raise Refused(Reason.NOT_IN_SCENARIO)
    _require_count(mafia)
    counts = zip(roles, (mafia, doctor, detective), strict=True)
    return tuple(role for role, count in counts for _ in range(count))


def _join(change: Change, player: int) -> None:
    game = change.game
    if player <= 0:
        raise Refused(Reason.NO_SUCH_PLAYER)
    if game.find(player):
        raise Refused(Reason.ALREADY_JOINED)
    way = game.rules.way
    if len(game.people) >= way.max_people:
        raise Refused(Reason.FULL, number=way.max_people)
    computers = [seated.id for seated in game.players if seated.computer]
    if computers and len(game.players) >= scenario_of(game).sizes[-1]:
        unseat(change, computers[-1], Departure.LEFT)
    _seat(change, player)
    if game.host is None and not (way.starts_itself or way.moderated):
        game.host = player
    leave_time_to_join(change)


def _seat(change: Change, player: int) -> None:
    if len(change.game.players) >= MAX_PLAYERS:
        raise Refused(Reason.FULL, number=MAX_PLAYERS)
    change.game.players += (Player(player),)
    change.emit(Joined(player))


def unseat(change: Change, player: int, reason: Departure) -> None:
    change.game.players = tuple(seated for seated in change.game.players if seated.id != player)
    change.emit(Departed(player, reason))


def _set_computers(change: Change, count: int) -> None:
    game = change.game
    if game.rules.way.moderated:
        raise Refused(Reason.WRONG_MODE)
    if count < 0:
        raise Refused(Reason.BAD_VALUE)
    present = [player.id for player in game.players if player.computer]
    for surplus in present[count:]:
        unseat(change, surplus, Departure.LEFT)
    for _ in range(count - len(present)):
        _seat(change, next(id_ for id_ in range(-1, -MAX_PLAYERS - 2, -1) if not game.find(id_)))


def _accept_computers(change: Change, player: int) -> None:
    game = change.game
    member(game, player)
    if not game.computers_offered:
        raise Refused(Reason.NOT_OFFERED)
    _set_computers(change, _FILLED_TABLE - len(game.people))
    count_down(change, change.now + _FILLED_COUNTDOWN_SECONDS)


def _set_option(change: Change, command: SetOption) -> None:
    game = change.game
    option, value = parse_option(command.name, command.value)
    if game.rules.fixed.get(option, value) != value:
        raise Refused(Reason.NOT_IN_SCENARIO)
    _use_rules(game, rules_for(game.rules.mode, game.rules.options | settings_of(option, value)))
    change.emit(OptionSet(option, value))


def _use_rules(game: Game, rules: Rules) -> None:
    """Each scenario keeps its own edited roles, for a host who comes back to it."""
    lineups = game.other_lineups | {game.rules.scenario: game.lineup}
    game.rules, game.lineup = rules, lineups.pop(rules.scenario, Lineup())
    game.other_lineups = lineups


def _set_role(change: Change, name: str, count: int) -> None:
    game, scenario = change.game, scenario_of(change.game)
    role = None if scenario.undealt else scenario.role.get(name)
    if role is None or role is scenario.roles[0]:
        raise Refused(Reason.BAD_VALUE if role else Reason.NOT_IN_SCENARIO)
    _require_count(count)
    if count > 1 and role.unique:
        raise Refused(Reason.ONLY_ONE, role=name)
    pinned = dict(game.lineup.pinned)
    # An edit that is taken back leaves the role to follow the table's size again.
    if pinned.pop(name, count) == count or count != first_roles(game, unedited_seatings(game)).count(role):
        pinned[name] = count
    game.lineup = replace(game.lineup, pinned=tuple(pinned.items()))
    change.emit(SetupChanged())


def _toggle_attribute(change: Change, attribute: str) -> None:
    game = change.game
    known = [each.trait.id for each in scenario_of(game).attributes]
    if attribute not in known:
        raise Refused(Reason.NOT_IN_SCENARIO)
    wanted = set(game.lineup.attributes) ^ {attribute}
    game.lineup = replace(game.lineup, attributes=tuple(each for each in known if each in wanted))
    change.emit(SetupChanged())


def start(change: Change) -> None:
    _deal(change, rolled_roles(change.game))


def _deal(change: Change, roles: tuple[Role, ...]) -> None:
    game = change.game
    if refusal := fault(game, roles):
        raise refusal
    deal(change, whole_deck(game, roles))
    _open_play(change)


def _enter_deal(change: Change, roles: tuple[str, ...]) -> None:
    game, planned = change.game, setup(change.game)
    if not game.rules.way.moderated:
        raise Refused(Reason.WRONG_MODE)
    if scenario_of(game).undealt:
        raise Refused(Reason.NOT_IN_SCENARIO)
    if planned.fault:
        raise planned.fault
    if Counter(roles) != planned.counts:
        raise Refused(Reason.BAD_VALUE)
    enter_deal(change, roles)
    _open_play(change)


def _open_play(change: Change) -> None:
    game = change.game
    change.emit(Started(announcement(game)))
    change.emit(*(RoleDealt(player.id, card(game, player)) for player in game.players))
    begin(change)
