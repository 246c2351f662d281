"""How suspect each living player looks to a computer player. Higher is worse."""

from bot.mafia.knowledge import Fate, PublicView, SeatView
from bot.mafia.roles import ROLES, Role, Verb, Winner
from bot.mafia.state import Finding

CERTAIN = 20
"""The weight of a finding that leaves little doubt."""
CONVINCED = CERTAIN // 2
CLEARED = -5

# What a part in a lynch adds once the victim's role is shown: (the accuser, a backer, an opponent).
_ENEMY_LYNCHED = (-3, -1, 3)
_TOWNSPERSON_LYNCHED = (2, 0, -1)


def is_enemy(role: Role) -> bool:
    """Of the town."""
    return ROLES[role].camp not in (Winner.TOWN, None)


def reputations(public: PublicView) -> dict[int, int]:
    """What anyone could conclude from the voting record and the roles shown so far."""
    scores = {seat.id: -CERTAIN if seat.revealed else 0 for seat in public.seats}
    shown = {seat.id: seat.obituary.role for seat in public.seats if seat.obituary}
    for judgement in public.judgements:
        if role := shown.get(judgement.accused):
            accuser, backer, opponent = _ENEMY_LYNCHED if is_enemy(role) else _TOWNSPERSON_LYNCHED
            if judgement.accuser is not None:
                scores[judgement.accuser] += accuser
            for voter in judgement.backers:
                scores[voter] += backer
            for voter in judgement.opponents:
                scores[voter] += opponent
    # Only differences matter; the typical player is 0.
    typical = sorted(scores[player] for player in public.living)[len(public.living) // 2]
    return {player: scores[player] - typical for player in public.living}


def suspicions(public: PublicView, seat: SeatView, reputation: dict[int, int]) -> dict[int, int]:
    """The reputations, with what this seat alone knows."""
    scores = dict(reputation)
    for finding in seat.findings:
        for player, weight in _evidence(public, finding):
            if player in scores:
                scores[player] += weight
    if seat.card.target in scores:
        scores[seat.card.target] += CERTAIN
    return scores


def _evidence(public: PublicView, finding: Finding) -> list[tuple[int, int]]:
    match finding.verb:
        case Verb.CHECK:
            return [(finding.target, CERTAIN if finding.suspicious else -CONVINCED)]
        case Verb.WATCH:
            killed = _killed_on(public, finding.target, finding.night)
            return [(visitor, CERTAIN) for visitor in finding.players if killed]
        case Verb.TRACK:
            return [
                (finding.target, CERTAIN)
                for host in finding.players
                if _killed_on(public, host, finding.night)
            ]
        case _:
            announced = public.setup and public.setup.roles
            counts = {role: announced.get(role, 0) if announced else 1 for role in finding.roles}
            enemies = sum(count for role, count in counts.items() if is_enemy(role))
            weight = CERTAIN * enemies // sum(counts.values()) if enemies else -CONVINCED
            return [(finding.target, weight)]


def _killed_on(public: PublicView, player: int, night: int) -> bool:
    return any(
        seat.id == player and seat.died_on == night and seat.obituary and seat.obituary.fate is Fate.KILLED
        for seat in public.seats
    )
