"""What an expert says. It keeps no memory: what it has said and been asked is on the record."""

from collections.abc import Iterable

from bot.mafia import Choice, Ground, Purpose, Saying, Statement
from bot.players.expert.claiming import disclosures, untold_findings
from bot.players.expert.mind import Mind
from bot.players.expert.reasons import Reason, against, in_favour
from bot.players.expert.record import investigation_of
from bot.players.expert.voting import prime_suspect

_OPINIONS = (Saying.ACCUSE, Saying.VOUCH, Saying.ASK)
_OPINIONS_A_LOOK = 2
_LOOKS_WITH_OPINIONS = 2
_A_REAL_CASE = 0.55
_FEW = 2
_FEIGNS_CONVICTION = 0.12


def speak(mind: Mind) -> list[Statement]:
    """For a seat that may speak now. Most looks it says nothing."""
    public, today = mind.public, mind.record.today
    own = [place for place, each in enumerate(today) if each.speaker == mind.me]
    news = today[own[-1] + 1 :] if own else today
    has_spoken = any(today[place].serial == public.phase.serial for place in own)
    # The floor may also be for a move, such as a card, and then it has no button to end a speech.
    is_speech = any(offer.ability.purpose is Purpose.PASS for offer in mind.seat.offers)
    has_turn = (is_speech and not has_spoken) if public.floor == mind.me else not (mind.seat.alive or own)
    if not has_turn and (public.floor == mind.me or not mind.seat.alive):
        return []
    addressed = [each for each in news if each.target == mind.me and mind.seat.alive]
    asker = next((each.speaker for each in addressed if each.saying is Saying.ASK), None)
    if public.phase.number == 0 and not asker:
        return [Statement(mind.me, Saying.DEMUR)] if has_turn else []
    cornered = _is_cornered(mind)
    said = disclosures(mind, cornered=cornered, asked=asker is not None)
    if asker and not said and mind.me not in mind.record.claims:
        said.append(Statement(mind.me, Saying.DEMUR, asker if asker in mind.others else None))
    if not any(each.is_report for each in said):
        said += _defence(mind, addressed, on_trial=cornered and has_turn)
    reacts = not said and mind.seat.alive and public.floor is None
    said += _reaction(mind) if reacts else []
    said += _contest(mind, said)
    if (has_turn or asker or (not said and _has_a_say(mind))) and not any(
        each.saying is Saying.ACCUSE for each in said
    ):
        said += _opinion(mind, said, must=bool(asker or (has_turn and not said)))
    if has_turn and len(said) < 2:
        said += _good_word(mind)
    repeats = {each.gist for each in today if each.serial == public.phase.serial}
    fresh = list({each.gist: each for each in said if each.gist not in repeats}.values())
    speechless = Statement(mind.me, Saying.DEMUR, ground=None if mind.seat.alive else Ground.PARTING)
    return fresh or ([speechless] if (has_turn or asker) and speechless.gist not in repeats else [])


def propose(mind: Mind, choice: Choice) -> list[Statement]:
    """Tells its team whom it has picked for their shared attack, and why."""
    target, record = choice.player, mind.record
    if target is None or not mind.public.scenario.ability[choice.ability].team_vote:
        return []
    backers = [
        voter for count in mind.seat.team_tally or () if count.choice == choice for voter in count.voters
    ]
    claimed = record.claims.get(target)
    if backers:
        reason = Reason(Ground.AGREEMENT, backers[0])
    elif claimed and claimed.abilities:
        reason = Reason(Ground.LONE_CLAIM, role=claimed.id)
    elif any((target, friend) in record.opposed for friend in mind.friends):
        reason = Reason(Ground.PUSHING)
    else:
        reason = Reason(Ground.TRUST if mind.chances[target] < 0.7 * mind.typical else None)
    return [_stated(mind, Saying.PROPOSE, target, reason)]


def _stated(mind: Mind, saying: Saying, target: int | None, reason: Reason) -> Statement:
    return Statement(mind.me, saying, target, reason.role, reason.ground, reason.other)


def _is_cornered(mind: Mind) -> bool:
    """On trial, or with over a third of the table against it."""
    phase = mind.public.phase
    on_trial = (mind.me in phase.candidates and len(phase.candidates) <= _FEW) or (
        mind.me == phase.subject and mind.me in phase.tried
    )
    if on_trial and not mind.public.scenario.phase[phase.kind].before_vote:
        return mind.seat.alive
    accusers = {speaker for speaker, target in mind.record.accused_today if target == mind.me}
    return mind.seat.alive and 3 * len(accusers | mind.backers(mind.me)) > max(4, len(mind.public.living))


def _contest(mind: Mind, said: list[Statement]) -> list[Statement]:
    """Accuses whoever else claims the power that it has just claimed, if they cannot both have it."""
    record, accused = mind.record, {each.target for each in said if each.saying is Saying.ACCUSE}
    roles = [record.scenario.role[each.role] for each in said if each.saying is Saying.CLAIM and each.role]
    return [
        _stated(mind, Saying.ACCUSE, rival, Reason(Ground.OWN_ROLE, role=role.id))
        for role in roles
        if role.abilities and len(record.claimants(role)) >= record.supply(role)
        for rival in record.claimants(role)
        if rival in mind.others and rival not in accused
    ][:1]


def _has_a_say(mind: Mind) -> bool:
    """In open talk a few give their opinion, so that a day stays short enough to read."""
    phase, today = mind.public.phase, mind.record.today
    if phase.subject is not None or not _is_open_talk(mind):
        return False
    opinions = [each for each in today if each.saying in _OPINIONS and each.speaker < 0]
    heard = {each.speaker for each in opinions}
    if (
        mind.look < _LOOKS_WITH_OPINIONS
        and mind.me not in heard
        and len(heard) < _OPINIONS_A_LOOK * (mind.look + 1)
    ):
        return True
    # Nobody should be voted out without a word on why.
    backed = [each.player for each in mind.seat.chosen if each.player and len(mind.backers(each.player)) > 1]
    return any(
        (Saying.ACCUSE, player) not in {(each.saying, each.target) for each in opinions} for player in backed
    )


def _is_open_talk(mind: Mind) -> bool:
    ballots = {offer.ability.purpose for offer in mind.public.ballots}
    return not ballots or bool(ballots & {Purpose.ACCUSE, Purpose.PASS})


def _defence(mind: Mind, addressed: list[Statement], *, on_trial: bool) -> list[Statement]:
    """A person always gets an answer. Other computer players get one a day."""
    charges = [each for each in addressed if each.saying is Saying.ACCUSE and each.speaker in mind.others]
    answered = any(each.speaker == mind.me and each.saying is Saying.DEFEND for each in mind.record.today)
    for charge in charges:
        if charge.is_report:
            return [_stated(mind, Saying.ACCUSE, charge.speaker, Reason(Ground.FALSE_REPORT, mind.me))]
    if not (charges or on_trial):
        return []
    reason = next(in_favour(mind, mind.me), Reason(None))
    bothers = not answered and (reason.ground or mind.luck("bothers") < 0.5)
    accusers = [
        each.speaker
        for each in charges
        if each.speaker > 0 or (bothers and (mind.me, each.speaker) not in mind.record.opposed)
    ]
    if not (accusers or on_trial):
        return []
    return [_stated(mind, Saying.DEFEND, max(accusers, default=None), reason)]


def _reaction(mind: Mind) -> list[Statement]:
    """To a person's latest word on a third player or on themselves, if nobody has taken it up."""
    today = mind.record.today
    place = max((place for place, each in enumerate(today) if each.speaker > 0), default=None)
    if place is None or today[place].saying is Saying.ASK:
        return []
    last = today[place]
    subject = last.target or last.speaker
    taken_up = any(each.speaker != subject for each in today[place + 1 :])
    if taken_up or subject not in mind.others:
        return []
    chance = mind.chances[subject]
    if chance > 1.15 * mind.typical and subject not in mind.friends:
        agreeing = Reason(Ground.AGREEMENT, last.speaker) if last.saying is Saying.ACCUSE else Reason(None)
        return [_stated(mind, Saying.ACCUSE, subject, next(against(mind, subject), agreeing))]
    if chance < 0.7 * mind.typical:
        return [_stated(mind, Saying.VOUCH, subject, next(in_favour(mind, subject), Reason(None)))]
    return [Statement(mind.me, Saying.DEMUR, subject, ground=Ground.SILENCE)]


def _opinion(mind: Mind, said: list[Statement], *, must: bool) -> list[Statement]:
    """Whom it means to vote against, with a reason that nobody has given today if it has one."""
    ballots = [each for each in mind.seat.offers if each.ability.purpose is Purpose.ACCUSE and each.options]
    standing = [int(each) for offer in ballots[:1] for each in offer.options[0]]
    cleared = {each.target for each in said if each.saying is Saying.VOUCH}
    candidates = [each for each in standing or mind.others if each not in cleared]
    # A hunch is not worth telling while there is a real case against somebody.
    target = prime_suspect(
        mind, [each for each in candidates if mind.chances[each] > _A_REAL_CASE]
    ) or prime_suspect(mind, candidates)
    if target is None:
        return []
    given = [each for each in mind.record.today if (each.saying, each.target) == (Saying.ACCUSE, target)]
    reasons = [*_conviction(mind, target), *against(mind, target)]
    if not reasons and ((said and not must) or not mind.seat.alive):
        return []
    if others := [each.speaker for each in given if each.speaker != mind.me and mind.seat.alive]:
        reasons.append(Reason(Ground.AGREEMENT, others[0]))
    reasons = reasons or [Reason(None)]
    unused = [reason for reason in reasons if all(each.ground is not reason.ground for each in given)]
    if unused or must:
        return [_stated(mind, Saying.ACCUSE, target, (unused or reasons)[0])]
    return [] if said else _question(mind, target) or _good_word(mind)


def _question(mind: Mind, suspect: int) -> list[Statement]:
    """A suspect who has said nothing of themselves is asked once a day."""
    asked = any((each.saying, each.target) == (Saying.ASK, suspect) for each in mind.record.today)
    return [] if asked or suspect in mind.record.claims else [Statement(mind.me, Saying.ASK, suspect)]


def _conviction(mind: Mind, target: int) -> Iterable[Reason]:
    """Where claims are forbidden, this is as near as it comes to telling a finding."""
    if mind.public.scenario.allows_claims or not any(map(investigation_of, mind.record.lineup)):
        return []
    if mind.evil:
        sure = mind.public.phase.number > 1 and mind.luck("feigns") < _FEIGNS_CONVICTION
    else:
        sure = any((each.saying, each.target) == (Saying.ACCUSE, target) for each in untold_findings(mind))
    return [Reason(Ground.CONVICTION)] * sure


def _good_word(mind: Mind) -> list[Statement]:
    """For the player whom it trusts most, if it can say why."""
    trusted = min(mind.others, key=mind.suspicion, default=None)
    vouched = any((each.saying, each.target) == (Saying.VOUCH, trusted) for each in mind.record.today)
    if trusted is None or vouched or mind.chances[trusted] > 0.6 * mind.typical:
        return []
    return [_stated(mind, Saying.VOUCH, trusted, reason) for reason in in_favour(mind, trusted)][:1]
