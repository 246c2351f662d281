"""What an investigator is told."""

from collections.abc import Sequence
from dataclasses import replace

from bot.dice.chance import choose
from bot.mafia.roles import GROUPS, ROLES, Role, Verb
from bot.mafia.state import Finding, Game
from bot.mafia.turn import stream

Visits = Sequence[tuple[int, int]]
"""Each visitor with the one visited, by the visitor's seat."""


def honest_finding(
    game: Game, actor: int, verb: Verb, target: int, looks: Role, visits: Visits = ()
) -> Finding:
    blank = Finding(game.phase.number, verb, target)
    match verb:
        case Verb.CHECK:
            return replace(blank, suspicious=ROLES[looks].suspicious)
        case Verb.INSPECT:
            return replace(blank, roles=GROUPS[ROLES[looks].group])
        case Verb.UNMASK:
            return replace(blank, roles=(looks,))
        case Verb.WATCH:
            visitors = tuple(visitor for visitor, host in visits if host == target and visitor != actor)
            return replace(blank, players=visitors)
        case _:
            return replace(blank, players=tuple(host for visitor, host in visits if visitor == target))


def false_finding(game: Game, actor: int, truth: Finding) -> Finding:
    """The Witch's work: an answer that could have been, and is not the true one."""
    draw = stream(game, "witch", truth.night, game.seat(actor))
    match truth.verb:
        case Verb.CHECK:
            return replace(truth, suspicious=not truth.suspicious)
        case Verb.INSPECT:
            return replace(truth, roles=choose([g for g in GROUPS.values() if g != truth.roles], draw))
        case Verb.UNMASK:
            # A role that is not in play would give the lie away, and so would one of the family's own.
            side = game[actor].spec.side
            others = [player.dealt for player in game.players if player.dealt not in truth.roles]
            strangers = [role for role in others if ROLES[role].side is not side]
            return replace(truth, roles=(choose(strangers or others, draw),))
        case _:
            known = (actor, truth.target, *truth.players)
            absent = [(player.id,) for player in game.living if player.id not in known]
            return replace(truth, players=choose(absent, draw) if absent else ())
