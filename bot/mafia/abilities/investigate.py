"""Investigations, and what deceives them. They see the evening's roles, since roles change at dawn."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.dice.chance import Draw, choose
from bot.mafia.abilities.stages import DECEIVING, INVESTIGATING
from bot.mafia.engine.chance import stream
from bot.mafia.engine.effects import report, visits
from bot.mafia.engine.statuses import give, status_of, traits
from bot.mafia.model.abilities import ANOTHER, ANYONE, Ability, Action, Learns, Purpose, Resolution, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Found
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import Role, role_of, scenario_of
from bot.mafia.model.state import Choice, Finding, Player, Rules

# Deceit

FRAMED = Trait("framed", looks_like="mafioso")
BEWITCHED = Trait("bewitched")


def _mark(trait: Trait, night: Resolution, action: Action) -> None:
    give(night.change, action.target, trait, lasts=1)


def disguise(name: str, trait: Trait) -> Ability:
    """Its target has this trait for the night."""
    return Ability(
        name, Purpose.HINDER, (ANOTHER,), stage=DECEIVING, resolve=partial(_mark, trait), gives=(trait,)
    )


FRAME = disguise("frame", FRAMED)
HEX = Ability(
    "hex", Purpose.PREY, (ANYONE,), stage=DECEIVING, resolve=partial(_mark, BEWITCHED), gives=(BEWITCHED,)
)


def apparent_role(night: Resolution, action: Action) -> Role:
    """A lie is told of the true role, so it overrides a disguise."""
    game = night.change.game
    disguises = [trait.looks_like for trait, _ in traits(game, game[action.target]) if trait.looks_like]
    disguised = disguises and not _lying(night, action)
    return scenario_of(game).role[disguises[0] if disguised else night.evening[action.target].role]


def _lying(night: Resolution, action: Action) -> Draw | None:
    """For a bewitched target, the dice that choose the false answer."""
    if status_of(night.change.game[action.target], BEWITCHED):
        return stream(night.evening, "witch", night.evening.phase.number, night.evening.seat(action.actor.id))
    return None


# What each investigation finds. A false answer is one that could have been true.

Answer = Callable[[Resolution, Action, Finding], Finding]


def _suspicion(wordings: tuple[str, str], finding: Finding, suspicious: bool) -> Finding:
    return replace(finding, suspicious=suspicious, wording=wordings[suspicious])


def _check(wordings: tuple[str, str], night: Resolution, action: Action, blank: Finding) -> Finding:
    return _suspicion(
        wordings, blank, apparent_role(night, action).looks_suspicious != bool(_lying(night, action))
    )


def _inspect(night: Resolution, action: Action, blank: Finding) -> Finding:
    role, groups = apparent_role(night, action), scenario_of(night.evening).groups
    group = next(group for group in groups if role in group)
    if draw := _lying(night, action):
        group = choose([other for other in groups if other != group], draw)
    return replace(blank, roles=tuple(role.id for role in group))


def _unmask(night: Resolution, action: Action, blank: Finding) -> Finding:
    game, role = night.evening, apparent_role(night, action).id
    if draw := _lying(night, action):
        # A role that is not in play would give the lie away, and so would one of the actor's own team.
        own, declared = role_of(game, action.actor).faction, scenario_of(game).role
        others = [player.dealt for player in game.players if player.dealt != role]
        role = choose([other for other in others if declared[other].faction is not own] or others, draw)
    return replace(blank, roles=(role,))


def _watch(night: Resolution, action: Action, blank: Finding) -> Finding:
    seen = [
        visitor for visitor, host in visits(night) if host == action.target and visitor != action.actor.id
    ]
    if draw := _lying(night, action):
        known = (action.actor.id, blank.target, *seen)
        absent = [player.id for player in night.evening.living if player.id not in known]
        seen = [choose(absent, draw)] if absent else []
    return replace(blank, players=tuple(dict.fromkeys(seen)))


def _track(night: Resolution, action: Action, blank: Finding) -> Finding:
    hosts = (host for visitor, host in visits(night) if visitor == action.target)
    return replace(blank, players=tuple(dict.fromkeys(hosts)))


def investigation(name: str, learns: Learns, answer: Answer) -> Ability:
    """Its finding names the player who was chosen, never the one reached."""

    def resolve(night: Resolution, action: Action) -> None:
        blank = Finding(night.evening.phase.number, name, int(action.aimed[0]), wording=name)
        report(night, action.actor.id, answer(night, action, blank))

    return Ability(name, Purpose.HINDER, (ANOTHER,), stage=INVESTIGATING, resolve=resolve, learns=learns)


def _checks_on(rules: Rules, night: int) -> bool:
    return night > 1 or bool(rules[Option.FIRST_CHECK])


def check(innocent: str, suspicious: str, *, at_once: bool = False) -> Ability:
    """Learns whether a player looks suspicious, in one of these two wordings."""
    wordings = innocent, suspicious
    ability = investigation("check", Learns.SUSPICION, partial(_check, wordings))
    return ability.but(
        command="whois", nights=_checks_on, at_once=partial(_check_at_once, wordings) if at_once else None
    )


def check_by_dice(innocent: str, suspicious: str) -> Ability:
    """To its holder it is `check`, but a d2 gives each answer."""

    def guess(night: Resolution, action: Action, blank: Finding) -> Finding:
        draw = stream(night.evening, "guess", blank.night, night.evening.seat(action.actor.id))
        return _suspicion((innocent, suspicious), blank, draw(2) == 1)

    return check(innocent, suspicious).but(resolve=investigation("check", Learns.SUSPICION, guess).resolve)


def _check_at_once(wordings: tuple[str, str], change: Change, player: Player, choice: Choice) -> None:
    game = change.game
    if choice.player is not None:
        blank = Finding(game.phase.number, choice.ability, choice.player, wording="")
        finding = _suspicion(wordings, blank, role_of(game, game[choice.player]).looks_suspicious)
        change.update(player.id, findings=(*player.findings, finding))
        change.emit(Found(player.id, finding))


def seek(role: str, missed: str, found: str) -> Ability:
    """Learns whether a player has this role, in one of these two wordings."""

    def answer(night: Resolution, action: Action, blank: Finding) -> Finding:
        if apparent_role(night, action).id == role:
            return replace(blank, wording=found, roles=(role,))
        others = tuple(other for other in scenario_of(night.evening).role if other != role)
        return replace(blank, wording=missed, roles=others)

    return investigation("seek", Learns.ROLES, answer).but(command="whois", purpose=Purpose.PREY)


INSPECT = investigation("inspect", Learns.ROLES, _inspect).but(command="whois")
UNMASK = investigation("unmask", Learns.ROLES, _unmask).but(command="whois", purpose=Purpose.PREY)
WATCH = investigation("watch", Learns.VISITORS, _watch).but(targets=(ANYONE,), purpose=Purpose.HELP)
TRACK = investigation("track", Learns.VISITS, _track)
