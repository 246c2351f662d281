"""How likely each player is to be hostile: to an onlooker, and to a seat that knows more."""

from collections.abc import Callable
from functools import cached_property
from math import prod

from bot.mafia import Finding, Ground, Learns, Purpose, Role, Saying, SeatView, Statement
from bot.players.expert.inference import Evidence, Likelihood, Teams
from bot.players.expert.record import Record, investigation_of

Chances = dict[int, float]

# Nothing that a rule could upset, such as a conversion or a revival, is taken for impossible.
_ALL_BUT_IMPOSSIBLE = 0.001
_DECEIVED = 0.04
_GUESSED = 0.25
"""How often a check errs where an investigator may only think that they are one."""
# How much likelier than by chance one opposes or backs a hostile player: (if innocent, if hostile oneself).
_OPPOSING = 1.05, 0.85
_BACKING = 0.95, 1.15
# The odds on a claim that nobody contests: one that is backed with findings, and any other.
_DARING_BLUFF, _CHEAP_BLUFF = 0.7, 0.9
_INNOCENT_LIE = 0.02
_CAUGHT_LYING = 6
_MOTIVE = 1.1
_HASTE = 1.3
_CONVICTION = Likelihood(neither=0.12, only_target=0.8, only_actor=0.3, both=0.1)


class Beliefs:
    """Of one moment's record. Seats with no secret but their own innocence share one inference."""

    def __init__(self, record: Record, earlier: "Beliefs | None" = None) -> None:
        """`earlier` is of the same look. Its inference stands until there is a new claim or report."""
        self.record = record
        stands = earlier and (earlier.record.claims, earlier.record.reports) == (
            record.claims,
            record.reports,
        )
        self._earlier = earlier if stands else None
        self._place = {player: place for place, player in enumerate(record.players)}

    @cached_property
    def of_onlooker(self) -> Chances:
        return self._by_player(self._teams.chances())

    def if_innocent(self, player: int) -> Chances:
        """What an innocent in this seat would think, who had no power."""
        # A sample holds too few teams without a player who looks guilty.
        if self._teams.exact or self.of_onlooker[player] < 0.6:
            return self._by_player(self._teams.chances(self._place[player]))
        return self._by_player(Teams(self._evidence(innocent=player)).chances())

    def of_seat(self, seat: SeatView) -> Chances:
        """For a seat that is not hostile."""
        record, role = self.record, self.record.scenario.role[seat.card.role]
        contested = role.abilities and set(record.claimants(role)) - {seat.player}
        if not (seat.findings or seat.card.mates or contested):
            return self.if_innocent(seat.player)
        evidence = self._evidence(seat.player, role)
        for finding in seat.findings:
            self._weigh_finding(evidence, finding)
        infiltrated = any(each.faction.hostile and each.circle for each in record.lineup)
        for mate in seat.card.mates:
            evidence.odds[self._place[mate.player]] *= 0.5 if infiltrated else _ALL_BUT_IMPOSSIBLE
        return self._by_player(Teams(evidence).chances())

    def meaning(self, finding: Finding) -> float:
        """By how much a finding multiplies the odds on the player investigated."""
        ability = self.record.scenario.ability[finding.ability]
        if ability.learns is Learns.VISITS:
            fatal = any(self.record.victims.get(host) == finding.night for host in finding.players)
            return 10 if fatal else 1
        if ability.learns is Learns.SUSPICION:
            guilty, innocent = self._shares(lambda role: role.looks_suspicious == finding.suspicious)
        elif ability.learns is Learns.ROLES and finding.roles:
            guilty, innocent = self._shares(lambda role: role.id in finding.roles)
        else:
            return 1
        return guilty / innocent

    def seen_at_a_killing(self, finding: Finding) -> tuple[int, ...]:
        watched = self.record.scenario.ability[finding.ability].learns is Learns.VISITORS
        return finding.players if watched and self.record.victims.get(finding.target) == finding.night else ()

    @cached_property
    def _teams(self) -> Teams:
        return self._earlier._teams if self._earlier else Teams(self._evidence())

    def _by_player(self, chances: list[float]) -> Chances:
        return dict(zip(self.record.players, chances, strict=True))

    def _evidence(self, innocent: int | None = None, own_role: Role | None = None) -> Evidence:
        record = self.record
        evidence = Evidence(record.hostile_count, [1.0] * len(record.players))
        self._weigh_deaths(evidence)
        self._weigh_stances(evidence)
        for role in dict.fromkeys(record.claims.values()):
            claimants = [player for player in record.claimants(role) if player != innocent or not own_role]
            self._weigh_claims(evidence, role, claimants, held=role is own_role)
        for player in record.liars:
            evidence.odds[self._place[player]] *= _CAUGHT_LYING
        for report in record.reports:
            self._weigh_pair(evidence, report.speaker, report.target, self._report_likelihood(report))
        sure = {
            (each.speaker, each.target)
            for each in record.public.statements
            if each.ground is Ground.CONVICTION
        }
        for speaker, target in sorted(sure):
            self._weigh_pair(evidence, speaker, target, _CONVICTION)
        for player, hostile in (record.known | ({innocent: False} if innocent else {})).items():
            if hostile:
                evidence.certain.append(self._place[player])
            else:
                evidence.odds[self._place[player]] = 0
        return evidence

    def _weigh_pair(self, evidence: Evidence, actor: int, target: int | None, likelihood: Likelihood) -> None:
        if target is not None and target != actor:
            evidence.weigh_pair(self._place[actor], self._place[target], likelihood)

    def _weigh_deaths(self, evidence: Evidence) -> None:
        """A team seldom kills its own, and a game that goes on has not been won."""
        record, living = self.record, self.record.public.living
        shooters = any(each.purpose is Purpose.STRIKE for role in record.lineup for each in role.abilities)
        for victim in record.victims:
            evidence.odds[self._place[victim]] *= 0.01 if record.has_one_enemy and not shooters else 0.3
        for _, suspect in sorted(record.motives):
            evidence.odds[self._place[suspect]] *= _MOTIVE
        most = max(1, (len(living) - 1) // 2) if record.has_one_enemy else len(living)
        by_count = [1 if 1 <= count <= most else _ALL_BUT_IMPOSSIBLE for count in range(len(living) + 1)]
        evidence.groups.append((frozenset(self._place[player] for player in living), by_count))

    def _weigh_stances(self, evidence: Evidence) -> None:
        record = self.record
        others = len(record.players) - 1
        for player in record.hasty:
            evidence.odds[self._place[player]] *= _HASTE
        for pairs, (innocent, hostile) in ((record.opposed, _OPPOSING), (record.backed, _BACKING)):
            # Scaled so that taking a stand, on whomever, says nothing of the one who takes it.
            if_innocent = 1 + (innocent - 1) * record.hostile_count / others
            if_hostile = 1 + (hostile - 1) * (record.hostile_count - 1) / others
            likelihood = Likelihood(
                1 / if_innocent, innocent / if_innocent, 1 / if_hostile, hostile / if_hostile
            )
            for actor, target in sorted(pairs):
                self._weigh_pair(evidence, actor, target, likelihood)

    def _weigh_claims(self, evidence: Evidence, role: Role, claimants: list[int], *, held: bool) -> None:
        """Only so many can be telling the truth."""
        record = self.record
        if role.faction.hostile:
            for player in claimants:
                evidence.odds[self._place[player]] *= _CAUGHT_LYING
        if role.faction.hostile or role is record.scenario.roles[0] or not claimants:
            return
        reporting = any(each.speaker in claimants for each in record.reports)
        bluff, supply = _DARING_BLUFF if reporting else _CHEAP_BLUFF, max(0, record.supply(role) - held)
        by_count = [
            prod([bluff] * bluffers + [_INNOCENT_LIE] * (len(claimants) - bluffers - supply))
            for bluffers in range(len(claimants) + 1)
        ]
        evidence.groups.append((frozenset(self._place[player] for player in claimants), by_count))

    def _report_likelihood(self, report: Statement) -> Likelihood:
        ability = investigation_of(self.record.claims[report.speaker])
        guilty, innocent = 0.85, 0.1
        if ability and ability.learns is Learns.SUSPICION:
            guilty, innocent = self._shares(lambda role: role.looks_suspicious, error=0.03)
        if report.saying is Saying.ACCUSE:
            return Likelihood(innocent, guilty, only_actor=0.5, both=0.1)
        return Likelihood(1 - innocent, 1 - guilty, only_actor=0.5, both=0.9)

    def _weigh_finding(self, evidence: Evidence, finding: Finding) -> None:
        if finding.target in self._place:
            evidence.odds[self._place[finding.target]] *= self.meaning(finding)
        if visitors := frozenset(self._place[player] for player in self.seen_at_a_killing(finding)):
            evidence.groups.append((visitors, [_DECEIVED, *[1] * len(visitors)]))

    def _shares(self, fits: Callable[[Role], bool], error: float | None = None) -> tuple[float, float]:
        """The chance that a hostile player's role fits, and an innocent one's, given that checks may err."""
        if error is None:
            deceit = any(trait.looks_like for trait in self.record.scenario.trait.values())
            error = _DECEIVED if deceit else _ALL_BUT_IMPOSSIBLE
        if self.record.scenario.undealt or any(role.believes for role in self.record.lineup):
            error = _GUESSED

        def share(*, hostile: bool) -> float:
            counts = {role: n for role, n in self.record.lineup.items() if role.faction.hostile == hostile}
            fitting = sum(count for role, count in counts.items() if fits(role))
            return error + (1 - 2 * error) * fitting / (sum(counts.values()) or 1)

        return share(hostile=True), share(hostile=False)
