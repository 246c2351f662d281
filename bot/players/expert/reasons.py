"""The reasons that an expert can give, the strongest first. Each rests on the public record."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.mafia import Ground, Saying
from bot.players.expert.mind import Mind

_SURE = 0.8
_EARLY = 2


class Reason(NamedTuple):
    ground: Ground | None
    other: int | None = None
    role: str | None = None


def against(mind: Mind, player: int) -> Iterator[Reason]:
    record, chances = mind.record, mind.chances
    claimed = record.claims.get(player)
    for report in record.reports:
        untrue = _is_innocent if report.saying is Saying.ACCUSE else _is_hostile
        settled = report.target == mind.me or report.target in record.known
        if report.speaker == player and report.target and settled and untrue(mind, report.target):
            yield Reason(Ground.FALSE_REPORT, report.target)
    if player in record.liars:
        yield Reason(Ground.LIE)
    rivals = [each for each in record.claimants(claimed) if each != player] if claimed else []
    contested = claimed and claimed.abilities and len(rivals) >= record.supply(claimed) > 0
    if claimed and contested and mind.me in rivals:
        yield Reason(Ground.OWN_ROLE, role=claimed.id)
    for reporter in _reporters(mind, player, Saying.ACCUSE):
        yield Reason(Ground.REPORT, reporter)
    if claimed and contested and mind.me not in rivals:
        yield Reason(Ground.CLASH, rivals[0], claimed.id)
    for other in _gone(mind):
        if _is_hostile(mind, other) and (player, other) in record.backed:
            yield Reason(Ground.SHIELDED, other)
        if (other, player) in record.motives:
            yield Reason(Ground.MOTIVE, other)
        hounded = (player, other) in record.voted_against and (mind.me, other) not in record.opposed
        if hounded and _is_innocent(mind, other):
            yield Reason(Ground.HOUNDED, other)
    for other in mind.others:
        sides_with = (player, other) in record.backed and (mind.me, other) not in record.backed
        if sides_with and chances[other] > 1.3 * mind.typical:
            yield Reason(Ground.PAIR, other)
    spoke = any(each.speaker == player for each in mind.public.statements)
    voted = any(player in count.voters and count.choice.targets for count in mind.public.tally)
    if voted and player > 0 and not any(each.speaker == player for each in record.today):
        yield Reason(Ground.HASTE)
    if mind.seat.alive and ((player, mind.me) in record.accused_today or player in mind.backers(mind.me)):
        yield Reason(Ground.PUSHING)
    if 2 * sum(chances[other] < mind.typical / 2 for other in mind.others) >= len(mind.others) - 1:
        yield Reason(Ground.ELIMINATION)
    if not spoke and mind.public.phase.number > 1:
        yield Reason(Ground.SILENCE)


def in_favour(mind: Mind, player: int) -> Iterator[Reason]:
    record = mind.record
    for reporter in _reporters(mind, player, Saying.VOUCH):
        yield Reason(Ground.REPORT, reporter)
    claimed = record.claims.get(player)
    believable = player not in record.liars and player != mind.me
    if claimed and claimed.abilities and record.claimants(claimed) == [player] and believable:
        yield Reason(Ground.LONE_CLAIM, role=claimed.id)
    for other in _gone(mind):
        # A vote that nearly everyone cast is no credit.
        hunters = [vote.voter for vote in mind.public.votes if vote.against and vote.target == other]
        if player in hunters[:_EARLY] and _is_hostile(mind, other):
            yield Reason(Ground.EXPOSED, other)


def _reporters(mind: Mind, player: int, saying: Saying) -> list[int]:
    """The others, of those whom it believes, who have reported this of the player."""
    told = (each for each in mind.record.reports if (each.target, each.saying) == (player, saying))
    return [each.speaker for each in told if each.speaker != mind.me and mind.chances[each.speaker] < 0.5]


def _gone(mind: Mind) -> list[int]:
    """The latest first."""
    dead = [seat for seat in mind.public.seats if seat.obituary and seat.id != mind.me]
    return [seat.id for seat in sorted(dead, key=lambda seat: -(seat.died_on or 0))]


def _is_hostile(mind: Mind, player: int) -> bool:
    """By what anyone could tell: a reason must not give away what the speaker alone knows."""
    return player != mind.me and mind.beliefs.of_onlooker[player] > _SURE


def _is_innocent(mind: Mind, player: int) -> bool:
    return player == mind.me or mind.beliefs.of_onlooker[player] < 0.05
