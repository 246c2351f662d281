"""How suspect each living player looks to a computer player. Higher is worse."""

from statistics import median_high

from bot.mafia import Fate, Finding, Learns, PublicView, SeatView

CERTAIN = 20
"""The weight of a finding that leaves little doubt."""
CONVINCED = CERTAIN // 2
CLEARED = -5
_DOUBTED = 4

# What a part in a lynch adds once the victim's role is shown: (the accuser, a backer, an opponent).
_ENEMY_LYNCHED = (-3, -1, 3)
_TOWNSPERSON_LYNCHED = (2, 0, -1)


def is_enemy(public: PublicView, role: str) -> bool:
    """Of the town."""
    return public.scenario.role[role].faction.hostile


def reputations(public: PublicView) -> dict[int, int]:
    """What anyone could conclude from the voting record and the roles shown so far."""
    scores = {seat.id: -CERTAIN * sum(mark.trust for mark in seat.marks) for seat in public.seats}
    shown = {seat.id: seat.obituary.role for seat in public.seats if seat.obituary}
    for judgement in public.judgements:
        if role := shown.get(judgement.accused):
            accuser, backer, opponent = _ENEMY_LYNCHED if is_enemy(public, role) else _TOWNSPERSON_LYNCHED
            if judgement.accuser is not None:
                scores[judgement.accuser] += accuser
            for voter in judgement.backers:
                scores[voter] += backer
            for voter in judgement.opponents:
                scores[voter] += opponent
    # Only differences matter; the typical player is 0.
    typical = median_high([scores[player] for player in public.living] or [0])
    return {player: scores[player] - typical for player in public.living}


def suspicions(public: PublicView, seat: SeatView, reputation: dict[int, int]) -> dict[int, int]:
    """The reputations, with what this seat alone knows."""
    scores = dict(reputation)
    for finding in seat.findings:
        for player, weight in _evidence(public, finding):
            if player in scores:
                # Where no role is dealt, a finding is true only in the worlds where its seat could make it.
                scores[player] += weight // _DOUBTED if public.scenario.undealt else weight
    for bond in seat.card.bonds:
        if bond.other in scores and public.scenario.trait[bond.trait].trust < 0:
            scores[bond.other] += CERTAIN
    return scores


def friends(public: PublicView, seat: SeatView) -> set[int | None]:
    """Oneself, those one is bound to, and the mates who seem to be of one's own faction."""
    role, trait = public.scenario.role, public.scenario.trait
    own = role[seat.card.role].faction
    return {
        seat.player,
        *(bond.other for bond in seat.card.bonds if trait[bond.trait].trust > 0),
        *(mate.player for mate in seat.card.mates if role[mate.role].faction is own),
    } - {mate.player for mate in seat.card.mates if role[mate.role].faction is not own}


def _evidence(public: PublicView, finding: Finding) -> list[tuple[int, int]]:
    match public.scenario.ability[finding.ability].learns:
        case Learns.SUSPICION:
            return [(finding.target, CERTAIN if finding.suspicious else -CONVINCED)]
        case None:
            return [(named, CONVINCED if finding.count else CLEARED) for named in finding.players]
        case Learns.VISITORS:
            killed = _killed_on(public, finding.target, finding.night)
            return [(visitor, CERTAIN) for visitor in finding.players if killed]
        case Learns.VISITS:
            return [
                (finding.target, CERTAIN)
                for host in finding.players
                if _killed_on(public, host, finding.night)
            ]
        case _:
            announced = public.setup and public.setup.roles
            counts = {role: announced.get(role, 0) if announced else 1 for role in finding.roles}
            enemies = sum(count for role, count in counts.items() if is_enemy(public, role))
            weight = CERTAIN * enemies // sum(counts.values()) if enemies else -CONVINCED
            return [(finding.target, weight)]


def _killed_on(public: PublicView, player: int, night: int) -> bool:
    seat = public[player]
    return seat.died_on == night and seat.obituary is not None and seat.obituary.fate is Fate.KILLED
