"""How a computer player decides. It sees the public view and its own seat's, and never the game.

Computer players do not chat, so they speak by timing: one that knows something votes at once, and the
others wait a little and then follow.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.dice.chance import Draw, choose
from bot.mafia.knowledge import PublicView, SeatView
from bot.mafia.roles import INVESTIGATIONS, Role, Verb
from bot.mafia.state import Choice
from bot.mafia.suspicion import CLEARED, CONVINCED, is_enemy, suspicions

LAST_BEAT = 5
"""By this look at a day, a computer player has said all it will unless somebody else moves."""

_AIMED_AT_SUSPECTS = frozenset(
    {Verb.CHECK, Verb.INSPECT, Verb.TRACK, Verb.BLOCK, Verb.JAIL, Verb.SHOOT, Verb.FRAME}
)
_FOR_FRIENDS = frozenset({Verb.HEAL, Verb.GUARD, Verb.WATCH})
_SHORTLIST = 3
_SHOOTS_AT = 5
_PULL_OF_A_PERSON = 3
_MAYOR_REVEALS_ON = 3


@dataclass(slots=True)
class _Mind:
    public: PublicView
    seat: SeatView
    scores: dict[int, int]
    friends: set[int | None]
    beat: int
    draw: Draw

    def ranked(self, targets: Iterable[int | None], sign: int = 1) -> list[int]:
        """The most suspect first, or with -1 the most trusted; equals start from a rolled place."""
        players = [target for target in targets if target is not None]
        cut = self.draw(len(players)) if players else 0
        return sorted(players[cut:] + players[:cut], key=lambda player: -sign * self.scores[player])

    def strangers(self, verb: Verb) -> list[int]:
        return [
            target for target in self.seat.offers[verb] if target is not None and target not in self.friends
        ]


def decide(
    public: PublicView, seat: SeatView, reputation: dict[int, int], beat: int, draw: Draw
) -> list[Choice]:
    """The choices to make now. `beat` counts the looks it has had at this phase, from 0."""
    friends = {seat.player, seat.card.lover, *(mate.player for mate in seat.card.mates)}
    if seat.card.role is Role.INFILTRATOR:
        friends -= {mate.player for mate in seat.card.mates if mate.role is Role.MASON}
    mind = _Mind(public, seat, suspicions(public, seat, reputation), friends, beat, draw)
    wanted = (_consider(mind, verb) for verb in seat.offers)
    return [choice for choice in wanted if choice and choice not in seat.chosen]


def _consider(mind: _Mind, verb: Verb) -> Choice | None:
    seat = mind.seat
    match verb:
        case Verb.VOTE | Verb.NOMINATE:
            return _accuse(mind, verb)
        case Verb.GUILTY:
            return None if seat.chosen and seat.chosen[0].verb is not Verb.JAIL else Choice(_judge(mind))
        case Verb.SKIP | Verb.INNOCENT | Verb.ABSTAIN:
            return None
        case Verb.REST:
            return Choice(verb)
        case Verb.REVEAL:
            phase = mind.public.phase
            return Choice(verb) if phase.accused == seat.player or phase.number >= _MAYOR_REVEALS_ON else None
        case Verb.SLEEP:
            return Choice(verb) if len(seat.offers) == 1 and not seat.chosen else None
        case Verb.KILL:
            return _vote_to_kill(mind)
        case _:
            return None if any(made.verb is verb for made in seat.chosen) else Choice(verb, _aim(mind, verb))


def _aim(mind: _Mind, verb: Verb) -> int | None:
    targets: Iterable[int | None] = mind.seat.offers[verb] if verb in _FOR_FRIENDS else mind.strangers(verb)
    if verb in INVESTIGATIONS - _FOR_FRIENDS:
        known = {finding.target for finding in mind.seat.findings}
        targets = [target for target in targets if target not in known] or targets
    ranked = mind.ranked(targets, 1 if verb in _AIMED_AT_SUSPECTS else -1)
    if not ranked:
        return None
    if verb is Verb.SHOOT:
        return ranked[0] if mind.scores[ranked[0]] >= _SHOOTS_AT else None
    return choose(ranked[:_SHORTLIST], mind.draw)


def _vote_to_kill(mind: _Mind) -> Choice:
    """Goes along with a person in the family, or else with whoever voted first."""
    tally = mind.seat.family_tally
    led_by_people = [count for count in tally if max(count.voters) > 0]
    for count in led_by_people or tally:
        if count.choice.target is None or count.choice.target not in mind.friends:
            return count.choice
    standing = next((made for made in mind.seat.chosen if made.verb is Verb.KILL), None)
    return standing or Choice(Verb.KILL, _aim(mind, Verb.KILL))


def _accuse(mind: _Mind, verb: Verb) -> Choice | None:
    public, me = mind.public, mind.seat.player
    suspects = [target for target in mind.strangers(verb) if mind.scores[target] > CLEARED]
    support = {
        count.choice.target: sum(
            _PULL_OF_A_PERSON if voter > 0 else 1 for voter in count.voters if voter != me
        )
        for count in public.tally
    }
    people_play = max(public.living) > 0
    patience = 3 if people_play else 1
    people_accuse = any(count.choice.target is not None and max(count.voters) > 0 for count in public.tally)
    if verb is Verb.NOMINATE and mind.beat >= patience + 2 and not people_accuse:
        return Choice(Verb.SKIP)

    known = [target for target in suspects if mind.scores[target] >= CONVINCED]
    backed = [target for target in suspects if support.get(target)]
    if not known and (mind.beat == 0 or (mind.beat < patience and not backed)):
        return None
    if not suspects:
        return Choice(Verb.SKIP if verb is Verb.NOMINATE else verb)
    standing = next((made.target for made in mind.seat.chosen if made.verb is verb), None)
    # The crowd weighs more with every look, so that a tie does not last. Equals stay with their choice.
    return Choice(
        verb,
        max(
            mind.ranked(suspects),
            key=lambda target: (
                mind.scores[target] + (1 + mind.beat) * 3 * support.get(target, 0),
                target == standing,
            ),
        ),
    )


def _judge(mind: _Mind) -> Verb:
    accused = mind.public.phase.accused
    assert accused is not None
    if accused in mind.friends:
        # Always voting to acquit would give a team away.
        hides = is_enemy(mind.seat.card.role) and mind.draw(2) == 1
        return Verb.ABSTAIN if hides else Verb.INNOCENT
    if mind.scores[accused] <= CLEARED:
        return Verb.INNOCENT
    return Verb.GUILTY if mind.scores[accused] > 0 or mind.draw(6) > 1 else Verb.INNOCENT
