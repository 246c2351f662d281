"""Leaving, being removed, going away, and the votes to remove or restart."""

from functools import partial

from bot.mafia.engine.agenda import advance
from bot.mafia.engine.deaths import LEFT, REMOVED
from bot.mafia.engine.ending import close
from bot.mafia.engine.offers import living_target, member
from bot.mafia.engine.removal import put_out
from bot.mafia.engine.tally import majority
from bot.mafia.model.change import Change
from bot.mafia.model.commands import Departure, Restart, Validate
from bot.mafia.model.events import CameBack, Departed, HostChanged, MotionBacked, WentAway
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.state import Closure, Motion, Player
from bot.mafia.session.countdown import review_countdown
from bot.mafia.session.lobby import overrules, require_host, unseat


def depart(change: Change, player: Player, reason: Departure) -> None:
    game = change.game
    if not game.dealt:
        unseat(change, player.id, reason)
        review_countdown(change)
    else:
        change.update(player.id, gone=True)
        if player.alive:
            cause = LEFT if reason is Departure.LEFT else REMOVED
            put_out(change, player.id, cause, partial(Departed, player.id, reason))
            advance(change)
        else:
            change.emit(Departed(player.id, reason))
    if game.over or player.computer or game.rules.way.moderated:
        return
    if not game.people:
        close(change, Closure.ABANDONED)
    elif game.host == player.id:
        game.host = game.people[0].id
        change.emit(HostChanged(game.host))


def go_away(change: Change, player_id: int) -> None:
    game = change.game
    player, seconds = member(game, player_id), game.rules.comeback_seconds
    if not game.dealt:
        depart(change, player, Departure.AWAY)
    elif seconds and player.alive and player.away_until is None:
        until = change.now + seconds
        change.update(player.id, away_until=until)
        change.emit(WentAway(player.id, until))


def come_back(change: Change, player_id: int) -> None:
    player = change.game.find(player_id)
    if player and player.stand_in:
        change.update(player.id, stand_in=False, days_missed=0)
    if player and (player.stand_in or player.away_until is not None):
        change.update(player.id, away_until=None)
        change.emit(CameBack(player.id))


def validate(change: Change, command: Validate) -> None:
    target = living_target(change.game, command.target)
    if _carried(change, command, target.id):
        depart(change, target, Departure.VALIDATED)


def restart(change: Change, command: Restart) -> None:
    if _carried(change, command, None):
        close(change, Closure.RESTARTED if command.reopens else Closure.STOPPED)


def _carried(change: Change, command: Validate | Restart, target: int | None) -> bool:
    game = change.game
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
    stops = isinstance(command, Restart) and not command.reopens
    change.emit(MotionBacked(voter, target, len(backers), needed, stops))
    return len(backers) >= needed
