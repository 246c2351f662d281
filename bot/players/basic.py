"""How a basic computer player decides. It sees the public view and its own seat's, and never the game.

It does not chat, so it speaks by timing: one that knows something votes at once, and the others wait a
little and then follow.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.dice.chance import Draw, choose
from bot.mafia import Choice, Offer, Players, PublicView, Purpose, SeatView, Target, When
from bot.players.suspicion import CLEARED, CONVINCED, friends, is_enemy, suspicions

LAST_LOOK = 5
"""By this look at a day, a computer player has said all it will unless somebody else moves."""

_SHORTLIST = 3
_STRIKES_AT = 5
_PULL_OF_A_PERSON = 3
_STEPS_FORWARD_ON = 3
_GAMBLES_ONE_IN = 3
_ENOUGH_NOMINEES = 3


@dataclass(slots=True)
class _Mind:
    public: PublicView
    seat: SeatView
    scores: dict[int, int]
    friends: set[int | None]
    look: int
    draw: Draw

    @property
    def patience(self) -> int:
        """The looks for which it lets others vote first."""
        return 3 if max(self.public.living) > 0 else 1

    def ranked(self, players: list[int], sign: int = 1) -> list[int]:
        """The most suspect first, or with -1 the most trusted; equals start from a rolled place."""
        cut = self.draw(len(players)) if players else 0
        return sorted(players[cut:] + players[:cut], key=lambda player: -sign * self.scores.get(player, 0))

    def strangers(self, options: Iterable[Target]) -> list[int]:
        return [each for each in options if isinstance(each, int) and each not in self.friends]

    def standing(self, offer: Offer) -> Choice | None:
        """What it has chosen of this ability, or of one that excludes it."""
        declared, group = self.public.scenario.ability, offer.ability.group
        return next((made for made in self.seat.chosen if declared[made.ability].group == group), None)

    def plain_choice(self, *purposes: Purpose) -> Choice | None:
        """The first of these that is on offer."""
        offered = {offer.ability.purpose: offer.ability.id for offer in self.seat.offers}
        return next((Choice(offered[purpose]) for purpose in purposes if purpose in offered), None)


def decide(
    public: PublicView, seat: SeatView, reputation: dict[int, int], look: int, draw: Draw
) -> list[Choice]:
    """The choices to make now. `look` counts those it has had at this phase, from 0."""
    mind = _Mind(public, seat, suspicions(public, seat, reputation), friends(public, seat), look, draw)
    groups: dict[str, list[Offer]] = {}
    for offer in seat.offers:
        groups.setdefault(offer.ability.group, []).append(offer)
    wanted = (_weigh(mind, either) for either in groups.values())
    return [choice for choice in wanted if choice and choice not in seat.chosen]


def _weigh(mind: _Mind, either: list[Offer]) -> Choice | None:
    """Between abilities that exclude each other. A gamble that it does not dare gives way to a safer one."""
    offer = choose(either, mind.draw) if either[1:] else either[0]
    if offer.ability.purpose is Purpose.GAMBLE and not offer.options and mind.public.phase.is_night:
        # It has no "nobody" to choose, so sleeping is the way to decline it.
        declined = mind.plain_choice(Purpose.PASS)
        decided = mind.standing(offer) or declined in mind.seat.chosen
        return None if decided else Choice(offer.ability.id) if _dares(mind, offer) else declined
    if offer.ability.purpose is not Purpose.GAMBLE or _dares(mind, offer):
        return _consider(mind, offer)
    if safer := [each for each in either if each.ability.purpose is not Purpose.GAMBLE]:
        return _consider(mind, safer[0])
    return mind.standing(offer) or (Choice(offer.ability.id) if offer.ability.nobody else None)


def _dares(mind: _Mind, offer: Offer) -> bool:
    suspects = mind.strangers(offer.options[0]) if offer.options else []
    has_evidence = any(mind.scores.get(suspect, 0) >= _STRIKES_AT for suspect in suspects)
    return has_evidence or mind.draw(_GAMBLES_ONE_IN) == 1


def _consider(mind: _Mind, offer: Offer) -> Choice | None:
    ability, phase = offer.ability, mind.public.phase
    match ability.purpose:
        case _ if ability.when is When.DEAD:
            return None
        case Purpose.ACCUSE if ability.at_once:
            return _nominate(mind, offer)
        case Purpose.ACCUSE:
            return _accuse(mind, offer)
        case Purpose.CONVICT:
            declared = mind.public.scenario.ability
            has_voted = any(declared[made.ability].when is When.BALLOT for made in mind.seat.chosen)
            return None if has_voted else _judge(mind)
        case Purpose.ACQUIT if ability.when is When.DAY and phase.subject:
            trusted = phase.subject in mind.friends or mind.scores.get(phase.subject, 0) <= CLEARED
            return Choice(ability.id) if trusted else None
        case Purpose.SKIP | Purpose.ACQUIT | Purpose.ABSTAIN:
            return None
        case Purpose.PASS:
            idle = len(mind.seat.offers) == 1 and not mind.seat.chosen
            voting = any(each.ability.several for each in mind.seat.offers) and mind.look <= mind.patience
            return mind.standing(offer) or (
                Choice(ability.id) if (idle or phase.is_day) and not voting else None
            )
        case Purpose.STEP_FORWARD:
            pressed = phase.subject == mind.seat.player or phase.number >= _STEPS_FORWARD_ON
            return _aim(mind, offer) if pressed else None
        case _:
            return (ability.team_vote and _follow_team(mind)) or mind.standing(offer) or _aim(mind, offer)


def _aim(mind: _Mind, offer: Offer) -> Choice | None:
    """Nobody, if one of the targets has nothing worth picking."""
    picked: tuple[Target, ...] = ()
    for wanted in offer.ability.targets[: len(offer.options)]:
        options = offer.next_options(picked)
        target = (
            _pick_player(mind, offer, options) if isinstance(wanted, Players) else choose(options, mind.draw)
        )
        if target is None:
            return Choice(offer.ability.id) if offer.ability.nobody else None
        picked += (target,)
    return Choice(offer.ability.id, picked)


def _pick_player(mind: _Mind, offer: Offer, options: list[Target]) -> int | None:
    purpose = offer.ability.purpose
    players = list(map(int, options)) if purpose is Purpose.HELP else mind.strangers(options)
    if offer.ability.learns and purpose is not Purpose.HELP:
        known = {finding.target for finding in mind.seat.findings}
        players = [player for player in players if player not in known] or players
    ranked = mind.ranked(players, -1 if purpose in (Purpose.HELP, Purpose.PREY) else 1)
    if not ranked:
        return None
    if purpose is Purpose.STRIKE:
        return ranked[0] if mind.scores.get(ranked[0], 0) >= _STRIKES_AT else None
    if purpose is Purpose.GAMBLE:
        return ranked[0]
    return choose(ranked[:_SHORTLIST], mind.draw)


def _follow_team(mind: _Mind) -> Choice | None:
    """Goes along with a person in the team, or else with whoever voted first."""
    tally = mind.seat.team_tally or ()
    offered = {offer.ability.id for offer in mind.seat.offers}
    for count in [count for count in tally if max(count.voters) > 0] or tally:
        if count.choice.ability in offered and mind.friends.isdisjoint(count.choice.targets):
            return count.choice
    return None


def _accuse(mind: _Mind, offer: Offer) -> Choice | None:
    public, me = mind.public, mind.seat.player
    suspects = [target for target in mind.strangers(offer.options[0]) if mind.scores[target] > CLEARED]
    support = {
        count.choice.player: sum(
            _PULL_OF_A_PERSON if voter > 0 else 1 for voter in count.voters if voter != me
        )
        if count.voters
        else count.votes - (count.choice in mind.seat.chosen)
        for count in public.tally
    }
    people_accuse = any(count.choice.targets and max(count.voters, default=0) > 0 for count in public.tally)
    skip = mind.plain_choice(Purpose.SKIP)
    if skip and mind.look >= mind.patience + 2 and not people_accuse:
        return skip

    known = [target for target in suspects if mind.scores[target] >= CONVINCED]
    backed = [target for target in suspects if support.get(target)]
    if not known and (mind.look == 0 or (mind.look < mind.patience and not backed)):
        return None
    if not suspects:
        return skip or (Choice(offer.ability.id) if offer.ability.nobody else None)
    standing = mind.standing(offer)

    def appeal(target: int) -> tuple[int, bool]:
        """The crowd weighs more with every look, so that no tie lasts. Equals stay with their choice."""
        stays = standing is not None and standing.player == target
        return mind.scores[target] + (1 + mind.look) * 3 * support.get(target, 0), stays

    return Choice(offer.ability.id, (max(mind.ranked(suspects), key=appeal),))


def _nominate(mind: _Mind, offer: Offer) -> Choice | None:
    """For an accusation that is final and has its one moment, so that there is nobody to wait for."""
    suspects = mind.ranked(mind.strangers(offer.options[0]))
    bar = CLEARED if len(mind.public.phase.candidates) < _ENOUGH_NOMINEES else CONVINCED
    return Choice(offer.ability.id, (suspects[0],)) if suspects and mind.scores[suspects[0]] > bar else None


def _judge(mind: _Mind) -> Choice | None:
    """Of several who would leave together, it goes by the one whom it trusts most."""
    phase = mind.public.phase
    judged = [
        each for each in ((phase.subject,) if phase.subject else phase.candidates) if each in mind.scores
    ]
    accused = min(judged, key=lambda each: (each not in mind.friends, mind.scores[each]), default=None)
    if accused is None:
        return mind.plain_choice(Purpose.ACQUIT)
    if accused in mind.friends:
        # Always voting to acquit would give a team away.
        hides = is_enemy(mind.public, mind.seat.card.role) and mind.draw(2) == 1
        return mind.plain_choice(Purpose.ABSTAIN if hides else Purpose.ACQUIT, Purpose.ACQUIT)
    guilty = mind.scores[accused] > CLEARED and (mind.scores[accused] > 0 or mind.draw(6) > 1)
    return mind.plain_choice(Purpose.CONVICT if guilty else Purpose.ACQUIT)
