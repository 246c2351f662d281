"""How an expert votes. When it does so is rolled, and never depends on its role or on what it knows."""

from collections.abc import Iterable

from bot.mafia import Ability, Choice, Offer, Players, Purpose, Saying
from bot.players.expert.mind import Mind

_PULL = 2
_PULL_OF_A_PARTNER = 3
_PULL_OF_A_BARE_VOTE = 0.15
_LOYALTY_TO_OWN_WORD = 0.04
_DOOMED = 0.6
# The chance that it would vote against a partner: one who is lost, and one who is not.
_BETRAYS, _DISTANCES = 0.8, 0.2
_CLEARED = 0.3
_PATIENCE = 3
_TRIALS_A_DAY = 3
_ENOUGH_NOMINEES = 3


def cast_ballots(mind: Mind) -> tuple[list[Choice], list[Offer]]:
    """Its votes, and the offers that are no part of a vote."""
    offers = mind.seat.offers
    for offer in offers:
        if offer.ability.purpose is Purpose.ACCUSE and names_one_player(offer.ability):
            passes = [Purpose.PASS] * offer.ability.several
            return _accuse(mind, offer), _without(offers, Purpose.ACCUSE, Purpose.SKIP, *passes)
        if offer.ability.purpose is Purpose.CONVICT and not offer.options and mind.public.phase.subject:
            verdict = _judge(mind, mind.public.phase.subject)
            return verdict, _without(offers, Purpose.CONVICT, Purpose.ACQUIT, Purpose.ABSTAIN)
    return [], list(offers)


def names_one_player(ability: Ability) -> bool:
    return len(ability.targets) == 1 and isinstance(ability.targets[0], Players)


def _without(offers: Iterable[Offer], *purposes: Purpose) -> list[Offer]:
    return [offer for offer in offers if offer.ability.purpose not in purposes]


def _first_look(mind: Mind) -> int:
    """The look by which everyone has voted. Where the vote opens the day, the talk comes first."""
    phase = mind.public.phase
    talked = phase.tried or any(each.serial != phase.serial for each in mind.record.today)
    return 0 if talked or mind.public.floor else 2


def _accuse(mind: Mind, offer: Offer) -> list[Choice]:
    ability, overdue = offer.ability, mind.look - _first_look(mind)
    has_spoken = any(speaker == mind.me for speaker, _ in mind.record.accused_today)
    if not has_spoken and overdue < -(mind.luck("votes early") < 0.5):
        return []
    skip = _plain(mind, Purpose.SKIP)
    if skip and (overdue >= _PATIENCE or len(mind.public.phase.tried) >= _TRIALS_A_DAY):
        return skip
    candidates = [int(each) for each in offer.options[0]]
    # It keeps to those who have been talked about, so that nobody is voted out without a word on why.
    accused = {each.target for each in mind.record.today if each.saying is Saying.ACCUSE}
    discussed = [
        each for each in candidates if each in accused or mind.chances[each] > _DOOMED or mind.backers(each)
    ]
    target = prime_suspect(mind, discussed) or prime_suspect(mind, candidates)
    crowded = ability.at_once and len(mind.public.phase.candidates) >= _ENOUGH_NOMINEES
    if crowded and target and mind.chances[target] < _DOOMED:
        return []
    vote = [Choice(ability.id, (target,))] if target else []
    if ability.several:
        # It adds a second name if the crowd has gone elsewhere, and then has finished.
        return vote * (overdue < 2) + _plain(mind, Purpose.PASS) * (overdue > 0)
    return vote or skip or ([Choice(ability.id)] if ability.nobody else [])


def _judge(mind: Mind, accused: int) -> list[Choice]:
    """Guilty, unless there is time to try a better suspect."""
    phase = mind.public.phase
    untried = [each for each in mind.others if each not in phase.tried]
    best = max(map(mind.chances.__getitem__, untried), default=0) if phase.day_ends else mind.typical
    brought_it = any(
        (vote.voter, vote.target, vote.day) == (mind.me, accused, phase.number) for vote in mind.public.votes
    )
    mercy = 0.3 if brought_it else 0.4 + 0.6 * mind.luck("mercy", accused)
    guilty = mind.chances[accused] >= min(0.5, best * mercy) and not _is_worth_sparing(mind, accused)
    if mind.evil and is_endgame(mind):
        guilty = accused not in mind.friends
    elif accused in mind.friends:
        guilty = guilty and _gives_up(mind, accused)
    return _plain(mind, Purpose.CONVICT if guilty else Purpose.ACQUIT)


def prime_suspect(mind: Mind, among: Iterable[int]) -> int | None:
    """Whom it wants out, of those whom the others might put out with it."""
    candidates = [player for player in among if _would_vote_against(mind, player)]
    return max(candidates, key=lambda player: _appeal(mind, player), default=None)


def _would_vote_against(mind: Mind, player: int) -> bool:
    if player in mind.friends:
        return _gives_up(mind, player)
    cleared = any(
        (each.speaker, each.saying, each.target) == (mind.me, Saying.VOUCH, player)
        for each in mind.record.reports
    )
    if _is_worth_sparing(mind, player) or (cleared and mind.evil):
        return False
    return (
        mind.chances[player] > _CLEARED * mind.typical
        or player in mind.foes
        or (mind.evil and bool(mind.backers(player)))
    )


def _is_worth_sparing(mind: Mind, player: int) -> bool:
    """A power that nobody contests is too much to lose on a doubt. The night may test the claim."""
    claimed = mind.record.claims.get(player)
    if not (claimed and claimed.abilities) or mind.chances[player] >= 0.5 or (mind.evil and is_endgame(mind)):
        return False
    return len(mind.record.claimants(claimed)) <= mind.record.supply(claimed)


def _gives_up(mind: Mind, friend: int) -> bool:
    """Standing by a partner whom the town has found out would give the next one away."""
    if not mind.evil or friend == mind.me or is_endgame(mind):
        return False
    condemned = friend == mind.public.phase.subject or 3 * len(mind.backers(friend)) >= len(mind.others)
    return mind.luck("betrays", friend) < (
        _BETRAYS if condemned or mind.chances[friend] > _DOOMED else _DISTANCES
    )


def is_endgame(mind: Mind) -> bool:
    """One more innocent out, and a night's kill, would give its team half the table."""
    team = sum(friend in mind.public.living for friend in mind.friends)
    return 2 * team >= len(mind.public.living) - 2


def _appeal(mind: Mind, player: int) -> float:
    """The crowd weighs more with every look, so that no tie lasts."""
    accusers = {speaker for speaker, target in mind.record.accused_today if target == player}
    voters = mind.backers(player)
    moved_on = {voter for count in mind.public.tally for voter in count.voters} - voters
    late = max(0, mind.look - _first_look(mind))
    unsigned = (count for count in mind.public.tally if player in count.choice.targets and not count.voters)
    support: float = sum(count.votes - (count.choice in mind.seat.chosen) for count in unsigned)
    for backer in sorted((accusers - moved_on | voters) - {mind.me}):
        if mind.evil and backer in mind.friends:
            support += _PULL_OF_A_PARTNER * (3 if is_endgame(mind) else 1)
        elif late:
            support += backer in voters
        else:
            explained = backer in accusers or backer < 0
            support += (1 - mind.chances[backer]) * (1 if explained else _PULL_OF_A_BARE_VOTE)
    pull = _PULL * (1 + mind.evil + late * late) / len(mind.public.living)
    return mind.suspicion(player) + pull * support + _LOYALTY_TO_OWN_WORD * (mind.me in accusers | voters)


def _plain(mind: Mind, purpose: Purpose) -> list[Choice]:
    return [Choice(offer.ability.id) for offer in mind.seat.offers if offer.ability.purpose is purpose][:1]
