"""Leaving, being removed, going away, and the votes to remove or restart."""

from bot.mafia.commands import Departure, Restart, Validate
from bot.mafia.deaths import bury, retire_executioners
from bot.mafia.events import CameBack, Departed, Event, HostChanged, MotionBacked, Notice, Notified, WentAway
from bot.mafia.flow import close, obituaries, settle
from bot.mafia.jail import known_holds, review_holds
from bot.mafia.lobby import overrules, require_host, review_countdown, unseat
from bot.mafia.options import Mode
from bot.mafia.phases import advance
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import Verb
from bot.mafia.state import Cause, Choice, Closure, Motion, Player
from bot.mafia.tally import majority
from bot.mafia.turn import Turn, living_target, member

AWAY_SECONDS = 60


def depart(turn: Turn, player: Player, reason: Departure) -> None:
    game = turn.game
    if not game.dealt:
        unseat(turn, player.id, reason)
    else:
        turn.update(player.id, gone=True)
        if player.alive:
            _remove_from_play(turn, player.id, reason)
        else:
            turn.emit(Departed(player.id, reason))
    if game.over or player.computer or game.mode is Mode.TABLE:
        return
    if not game.people:
        close(turn, Closure.ABANDONED)
    elif game.host == player.id:
        game.host = game.people[0].id
        turn.emit(HostChanged(game.host))
    elif not game.dealt:
        review_countdown(turn)


def _remove_from_play(turn: Turn, player: int, reason: Departure) -> None:
    game = turn.game
    held, warrants = known_holds(game), game.warrants
    cause = Cause.LEFT if reason is Departure.LEFT else Cause.REMOVED
    deaths = obituaries(game, bury(turn, {player: cause}), first=player)
    turn.emit(Departed(player, reason, deaths))
    robbed = _clear_choices(turn, {death.player for death in deaths}) | (
        warrants.keys() - game.warrants.keys()
    )
    secrets: list[Event] = retire_executioners(turn)
    secrets += [Notified(other.id, Notice.CHOICE_CLEARED) for other in game.living if other.id in robbed]
    if game.mode is not Mode.TABLE:
        secrets += review_holds(turn, held, set())
    if not settle(turn, deaths, secrets, whole_phase=False):
        turn.wake_computers()
        advance(turn)


def _clear_choices(turn: Turn, dead: set[int]) -> set[int]:
    """Drops the choices of the dead and those aimed at them. Returns who lost a secret one."""
    game = turn.game

    def stands(choice: Choice) -> bool:
        return choice.target not in dead or (choice.verb is Verb.CHECK and game.rules.instant_check)

    before = game.answers
    kept = {player: tuple(filter(stands, made)) for player, made in before.items() if player not in dead}
    game.answers = {player: made for player, made in kept.items() if made}
    return set() if game.phase.is_day else {player for player, made in kept.items() if made != before[player]}


def go_away(turn: Turn, player_id: int) -> None:
    game = turn.game
    player = member(game, player_id)
    if not game.dealt:
        depart(turn, player, Departure.AWAY)
    elif game.rules.comeback and player.alive and player.away_until is None:
        until = turn.now + AWAY_SECONDS
        turn.update(player.id, away_until=until)
        turn.emit(WentAway(player.id, until))


def come_back(turn: Turn, player_id: int) -> None:
    player = turn.game.find(player_id)
    if player and player.away_until is not None:
        turn.update(player.id, away_until=None)
        turn.emit(CameBack(player.id))


def validate(turn: Turn, command: Validate) -> None:
    target = living_target(turn.game, command.target)
    if _carried(turn, command, target.id):
        depart(turn, target, Departure.VALIDATED)


def restart(turn: Turn, command: Restart) -> None:
    if _carried(turn, command, None):
        close(turn, Closure.RESTARTED)


def _carried(turn: Turn, command: Validate | Restart, target: int | None) -> bool:
    game = turn.game
    if not game.dealt or overrules(game, command):
        require_host(game, command)
        return True
    voter = member(game, command.by).id
    # Once only computer players are alive, the people who are left decide.
    electorate = [person.id for person in game.people if person.alive] or [
        person.id for person in game.people
    ]
    if voter not in electorate:
        raise Refused(Reason.DEAD)
    earlier = next((motion.backers for motion in game.motions if motion.target == target), ())
    backers = tuple(person for person in electorate if person == voter or person in earlier)
    game.motions = (*(motion for motion in game.motions if motion.target != target), Motion(target, backers))
    needed = majority(len(electorate))
    turn.emit(MotionBacked(voter, target, len(backers), needed))
    return len(backers) >= needed
