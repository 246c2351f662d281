"""When an expert names its role and tells its findings, and when an evil one makes them up."""

from collections.abc import Iterator

from bot.mafia import Ground, Learns, Option, Role, Saying, Statement, When
from bot.players.expert.mind import Mind
from bot.players.expert.record import investigation_of
from bot.players.expert.voting import is_endgame, prime_suspect

_TELLING = 2.5
_REPORTS_AT_ONCE = 3
_OWNS_UP, _CONTESTS = 0.35, 0.2
# The chance that an evil seat makes a false claim on a day: unprovoked, the same when one vote
# would win, to answer a report, and when cornered.
_BLUFFS = 0.07
_LAST_BLUFFS = 0.4
_COUNTER_CLAIMS = 0.5
_CLAIMS_A_POWER = 0.85


def disclosures(mind: Mind, *, cornered: bool, asked: bool) -> list[Statement]:
    """A claim, if the time has come, and the findings that go with its claim and are still untold."""
    if not mind.public.scenario.allows_claims or mind.public.scenario.undealt:
        return []
    plain, standing = mind.public.scenario.roles[0], mind.record.claims.get(mind.me)
    role = standing
    if standing in (None, plain):
        pretends = mind.evil or mind.role.faction is not plain.faction
        role = (_false_claim if pretends else _true_claim)(mind, cornered) or standing
    if role is None and (cornered or (asked and mind.luck("tells") < 0.5)) and mind.seat.alive:
        hides_a_power = mind.role.faction is plain.faction and mind.role is not plain
        role = plain if not hides_a_power and mind.record.supply(plain) > 0 else None
    if role is None:
        return []
    claim = [] if role is standing else [Statement(mind.me, Saying.CLAIM, role=role.id)]
    reports = untold_findings(mind) if role is mind.role else _false_reports(mind, role)
    return [*claim, *list(reports)[:_REPORTS_AT_ONCE]]


def untold_findings(mind: Mind) -> list[Statement]:
    """Those on the living that say something, accusations first."""
    told = {each.target for each in mind.record.reports if each.speaker == mind.me}
    found = {each.target: each for each in _findings(mind) if each.target in mind.others}
    untold = [report for target, report in found.items() if target not in told]
    return sorted(untold, key=lambda report: report.saying is not Saying.ACCUSE)


def _findings(mind: Mind) -> Iterator[Statement]:
    for finding in mind.seat.findings if investigation_of(mind.role) else ():
        meaning, visitors = mind.beliefs.meaning(finding), mind.beliefs.seen_at_a_killing(finding)
        hosts = [host for host in finding.players if mind.record.victims.get(host) == finding.night]
        if len(visitors) == 1:
            yield Statement(mind.me, Saying.ACCUSE, visitors[0], ground=Ground.SIGHTING, other=finding.target)
        elif meaning > _TELLING and hosts:
            yield Statement(mind.me, Saying.ACCUSE, finding.target, ground=Ground.SIGHTING, other=hosts[0])
        elif meaning > _TELLING:
            yield Statement(mind.me, Saying.ACCUSE, finding.target, ground=Ground.FINDING)
        elif meaning < 0.6:
            yield Statement(mind.me, Saying.VOUCH, finding.target, ground=Ground.FINDING)


def _true_claim(mind: Mind, cornered: bool) -> Role | None:
    role, record = mind.role, mind.record
    if role is mind.public.scenario.roles[0]:
        return None
    findings = untold_findings(mind)
    # A clean result is worth stepping out for only to save that player, or as last words.
    has_news = any(
        each.saying is Saying.ACCUSE
        or not mind.seat.alive
        or 3 * len(mind.backers(each.target or 0)) > len(mind.others)
        for each in findings
    )
    impostor = any(each in mind.others for each in record.claimants(role))
    contested = impostor and len(record.claimants(role)) >= record.supply(role)
    if investigation_of(role):
        return role if has_news or cornered or contested else None
    # A role that has nothing to report is loath to step out of hiding.
    boldness = _OWNS_UP if cornered else _CONTESTS if contested else 0
    return role if mind.luck("steps out") < boldness else None


def _false_claim(mind: Mind, cornered: bool) -> Role | None:
    record, town = mind.record, mind.public.scenario.roles[0].faction
    taken = {record.claims.get(friend or 0) for friend in mind.friends}
    powers = [
        role
        for role in record.lineup
        if role.faction is town and _can_be_feigned(role) and role not in taken and record.supply(role) > 0
    ]
    if not (mind.evil and mind.seat.alive):
        return None
    for report in record.reports:
        role = record.claims[report.speaker]
        exposed = (
            report.saying is Saying.ACCUSE and report.target == mind.me and report.speaker in mind.others
        )
        if exposed and role in powers and mind.luck("counter-claims") < _COUNTER_CLAIMS:
            return role
    free = [role for role in powers if not record.claimants(role)]
    if cornered and mind.luck("claims a power") < _CLAIMS_A_POWER:
        return max(free, key=lambda role: mind.luck("poses as", role.id), default=None)
    # Where the dead are shown, a false report holds for one day, so it is kept for the day that decides.
    daring = _LAST_BLUFFS if is_endgame(mind) else 0 if mind.public.rules[Option.REVEAL] else _BLUFFS
    bluffs = mind.public.phase.number > 0 and mind.luck("bluffs") < daring
    return next(filter(_checks, free), None) if bluffs else None


def _can_be_feigned(role: Role) -> bool:
    """A power that is used by day could be shown at once."""
    return any(ability.when is When.NIGHT for ability in role.abilities)


def _checks(role: Role) -> bool:
    ability = investigation_of(role)
    return ability is not None and ability.learns in (Learns.SUSPICION, Learns.ROLES)


def _false_reports(mind: Mind, role: Role) -> list[Statement]:
    """One a day, as a true holder would have. It names no more culprits than there can be."""
    record = mind.record
    told = [each for each in record.reports if each.speaker == mind.me]
    if not (_checks(role) and mind.seat.alive) or any(each.day == mind.public.phase.number for each in told):
        return []
    rivals = record.claimants(role)
    unchecked = [each for each in mind.others if each not in rivals and all(each != t.target for t in told)]
    culprits = sum(each.saying is Saying.ACCUSE for each in told) + len(set(rivals) - {mind.me})
    scapegoat = prime_suspect(mind, (each for each in unchecked if each not in mind.friends))
    frames = not mind.public.rules[Option.REVEAL] and (not told or mind.luck("frames") < 0.4)
    if scapegoat and culprits < record.hostile_count - 1 and (frames or is_endgame(mind)):
        return [Statement(mind.me, Saying.ACCUSE, scapegoat, ground=Ground.FINDING)]
    cleared = max(unchecked, key=lambda each: mind.luck("clears", each), default=None)
    return [Statement(mind.me, Saying.VOUCH, cleared, ground=Ground.FINDING)] if cleared else []
