"""How a night resolves. Actions are taken in a fixed order, never in that of their arrival."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.mafia.deaths import bury, change_role, retire_executioners
from bot.mafia.events import Event, Found, Notice, Notified, Recruited
from bot.mafia.findings import false_finding, honest_finding
from bot.mafia.jail import holds, jail_news
from bot.mafia.options import Mode
from bot.mafia.roles import INVESTIGATIONS, Attribute, Role, Side, Verb
from bot.mafia.state import Cause, Death, Deed, Game, NightRecord, Outcome, Player, TieBreak
from bot.mafia.tally import free_mafia, kill_leaders
from bot.mafia.turn import Turn

_ATTACKS = {Verb.KILL: Cause.MAFIA, Verb.SHOOT: Cause.VIGILANTE, Verb.STAB: Cause.SERIAL_KILLER}
_CARRIERS = (Role.MAFIOSO, Role.GODFATHER)


@dataclass(slots=True)
class _Action:
    actor: Player
    verb: Verb
    target: int
    outcome: Outcome = Outcome.DONE


@dataclass(slots=True)
class _Night:
    turn: Turn
    evening: Game
    """The game as the night ended, before anybody died or changed role."""
    held: dict[int, int]
    actions: list[_Action] = field(default_factory=list)
    tie: TieBreak | None = None
    deaths: list[Death] = field(default_factory=list)
    secrets: list[Event] = field(default_factory=list)

    def doing(self, *verbs: Verb) -> Iterator[_Action]:
        """The actions still in force, verb by verb and then by seat."""
        for verb in verbs:
            yield from (act for act in self.actions if act.verb is verb and act.outcome is Outcome.DONE)

    def targets(self, verb: Verb) -> set[int]:
        return {action.target for action in self.doing(verb)}

    def hears(self, player: int) -> bool:
        """At a table tonight's dead are signalled too, as they must not learn of it before dawn."""
        return self.evening.mode is Mode.TABLE or self.turn.game[player].alive


def resolve_night(turn: Turn) -> tuple[NightRecord, list[Event]]:
    """Applies the night to the game. Returns its record, and the private news to give at dawn."""
    night = _Night(turn, replace(turn.game), holds(turn.game))
    _gather(night)
    _jail(night)
    _block(night)
    _kill(night)
    _convert(night)
    _investigate(night)
    _blackmail(night)
    _spend_uses(night)
    night.secrets += retire_executioners(turn)

    deeds = tuple(Deed(a.actor.id, a.actor.role, a.verb, a.target, a.outcome) for a in night.actions)
    record = NightRecord(turn.game.phase.number, deeds, tuple(night.deaths), night.tie)
    turn.game.nights += (record,)
    turn.game.warrants = {}
    return record, night.secrets


def _gather(night: _Night) -> None:
    """One action at most for each player who is not in jail."""
    game = night.evening
    carrier, victim = _family_kill(night)
    for player in game.living:
        verb = player.spec.verb
        target = next((made.target for made in game.answers.get(player.id, ()) if made.verb is verb), None)
        if player.id == carrier:
            verb, target = Verb.KILL, victim
        elif verb is Verb.JAIL:
            target = game.warrants.get(player.id)
        if verb and target is not None and player.id not in night.held.values():
            night.actions.append(_Action(player, verb, target))


def _family_kill(night: _Night) -> tuple[int | None, int | None]:
    """Who carries it out, and on whom."""
    ahead = kill_leaders(night.evening)
    if len(ahead) > 1:
        night.tie = night.turn.break_tie(ahead)
        ahead = [night.tie.picked]
    if not ahead or ahead[0] is None:
        return None, None

    def rank(player: Player) -> tuple[int, bool]:
        place = _CARRIERS.index(player.role) if player.role in _CARRIERS else len(_CARRIERS)
        return place, player.id in night.held

    return min(free_mafia(night.evening, night.held), key=rank).id, ahead[0]


def _jail(night: _Night) -> None:
    if night.evening.mode is Mode.TABLE:
        night.secrets += jail_news(night.evening, {}, set(night.evening.warrants))
    # A Kidnapper who had to carry out the kill has no JAIL action left, and so shelters neither of the pair.
    sheltered: set[int] = set()
    for action in night.doing(Verb.JAIL):
        if action.actor.id in night.held:
            sheltered |= {action.actor.id, action.target}
        else:
            action.outcome = Outcome.FAILED
    for action in night.actions:
        if action.verb is not Verb.JAIL and action.target in sheltered:
            action.outcome = Outcome.UNREACHABLE


def _block(night: _Night) -> None:
    blocked = night.targets(Verb.BLOCK)
    for action in night.actions:
        if action.actor.id in blocked and action.verb not in (Verb.BLOCK, Verb.JAIL):
            action.outcome = Outcome.BLOCKED


def _kill(night: _Night) -> None:
    """Protection and attacks. Nobody is dead until every attack has been made."""
    healed = night.targets(Verb.HEAL)
    guards = list(night.doing(Verb.GUARD))
    causes: dict[int, Cause] = {}
    escapes: list[Notified] = []
    for attack in night.doing(*_ATTACKS):
        target = night.turn.game[attack.target]
        guard = next((guard for guard in guards if guard.target == target.id), None)
        escape = _escape(target, healed=target.id in healed, guarded=guard is not None)
        victim = None if escape else target
        if escape:
            attack.outcome = Outcome.FAILED
            escapes.append(Notified(target.id, escape))
        if escape is Notice.VEST_SPENT:
            night.turn.update(target.id, vest_spent=True)
        if escape is Notice.GUARDED and guard:
            guards.remove(guard)
            victim = guard.actor
        if victim:
            causes.setdefault(victim.id, Cause.GUARDING if escape else _ATTACKS[attack.verb])
            if attack.verb is Verb.SHOOT and victim.spec.side is Side.TOWN:
                causes.setdefault(attack.actor.id, Cause.GUILT)
    night.deaths = bury(night.turn, causes)
    if night.evening.rules.notices:
        night.secrets += [notice for notice in dict.fromkeys(escapes) if night.turn.game[notice.player].alive]


def _escape(target: Player, *, healed: bool, guarded: bool) -> Notice | None:
    """An attack meets, in turn, the Doctor, a Bodyguard, the role's immunity and a vest."""
    if healed:
        return Notice.HEALED
    if guarded:
        return Notice.GUARDED
    if target.spec.immune:
        return Notice.UNHARMED
    if Attribute.BULLETPROOF in target.attributes and not target.vest_spent:
        return Notice.VEST_SPENT
    return None


def _convert(night: _Night) -> None:
    game = night.turn.game
    for action in night.doing(Verb.CONVERT):
        leader, target = game[action.actor.id], game[action.target]
        if not (leader.alive and target.alive) or target.spec.steadfast or target.spec.side is Side.MAFIA:
            action.outcome = Outcome.FAILED
            continue
        night.turn.update(leader.id, rests_on=game.phase.number + 1)
        night.secrets += [change_role(night.turn, target.id, Role.CULTIST), Recruited(target.id)]
        game.last_loss = game.phase.half


def _investigate(night: _Night) -> None:
    """Sees the evening's roles, as roles change only at dawn. The Witch overrides the Framer."""
    game = night.evening
    framed, hexed = night.targets(Verb.FRAME), night.targets(Verb.HEX)
    visits = [
        (action.actor.id, action.target)
        for action in night.actions
        if action.outcome is not Outcome.BLOCKED and action.target != action.actor.id
    ]
    for action in night.doing(*sorted(INVESTIGATIONS)):
        actor, verb, target = action.actor.id, action.verb, action.target
        if not night.hears(actor) or (verb is Verb.CHECK and game.rules.instant_check):
            continue
        looks = Role.MAFIOSO if target in framed - hexed else game[target].role
        finding = honest_finding(game, actor, verb, target, looks, visits)
        if target in hexed and verb is not Verb.TRACK:
            finding = false_finding(game, actor, finding)
        night.turn.update(actor, findings=(*action.actor.findings, finding))
        night.secrets.append(Found(actor, finding))


def _blackmail(night: _Night) -> None:
    silenced = night.targets(Verb.BLACKMAIL)
    for player in night.turn.game.living:
        if player.id in silenced:
            night.turn.update(player.id, silenced=True)
            night.secrets.append(Notified(player.id, Notice.SILENCED))


def _spend_uses(night: _Night) -> None:
    """A hold that took costs a use, and so does any other action that was not blocked."""
    acted = (
        a.actor.id
        for a in night.actions
        if a.verb not in (Verb.JAIL, Verb.KILL) and a.outcome is not Outcome.BLOCKED
    )
    for spender in (*night.held, *acted):
        if uses := night.turn.game[spender].uses:
            night.turn.update(spender, uses=uses - 1)
