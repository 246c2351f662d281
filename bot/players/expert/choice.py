"""What an expert does at night, or with a power by day. An ability is known only by its declaration."""

from collections.abc import Callable

from bot.dice.chance import Draw
from bot.mafia import Ability, Choice, Names, Offer, Players, Purpose, When
from bot.players import basic
from bot.players.expert.mind import Mind
from bot.players.expert.record import investigation_of
from bot.players.expert.voting import cast_ballots, names_one_player
from bot.players.suspicion import CERTAIN

_EVIDENCE_NEEDED = {Purpose.STRIKE: 0.62, Purpose.GAMBLE: 0.55}
_BOLDER_EACH_DAY = 0.05
_REVIVES_BELOW = 0.25
_WHIM = 1
"""How far chance may move a check or a guard, so that nobody can tell where it will go."""
_FEARS_A_GUARD = 0.6
_GUARDS_THE_OBVIOUS = 0.6
_AIMED = (Purpose.HINDER, Purpose.STRIKE, Purpose.HELP, Purpose.PREY)


def decide(mind: Mind, draw: Draw) -> list[Choice]:
    """The choices to make now. Where it has no opinion it chooses as a basic player would, on its beliefs."""
    wanted, rest = cast_ballots(mind)
    groups: dict[str, list[Offer]] = {}
    for offer in rest:
        groups.setdefault(offer.ability.group, []).append(offer)
    unsettled: dict[str, Offer] = {}
    for either in groups.values():
        if all(_is_aimed(mind, offer.ability) for offer in either):
            wanted[:0] = _aim(mind, either)
        elif guess := _guess_from_claims(mind, either):
            wanted[:0] = guess
        else:
            unsettled |= {offer.ability.id: offer for offer in either}
    for choice in basic.decide(mind.public, mind.seat, _scores(mind), mind.look, draw) if unsettled else ():
        if picked := unsettled.get(choice.ability):
            wanted += _aim(mind, [picked]) if _is_aimed(mind, picked.ability) else [choice]
    return [choice for choice in wanted if choice not in mind.seat.chosen]


def threat(mind: Mind, player: int) -> float:
    """To an evil seat: the trusted, those who have a power, and those who are after its team."""
    record, declared = mind.record, mind.public.scenario.role
    found = [each for each in mind.seat.findings if each.target == player]
    roles = [declared[each.roles[0]] for each in found if len(each.roles) == 1]
    role = roles[-1] if roles else record.claims.get(player)
    danger = 1 - mind.beliefs.of_onlooker[player]
    danger += 0.3 * sum((player, friend) in record.opposed for friend in mind.friends)
    danger += any(each.suspicious for each in found)
    if role and role.abilities:
        danger += 1.5 if investigation_of(role) else 1
    return danger


def _is_aimed(mind: Mind, ability: Ability) -> bool:
    """Evidence tells the town when a gamble is worth it. It tells an evil seat nothing."""
    understood = ability.purpose in _AIMED or (ability.purpose is Purpose.GAMBLE and not mind.evil)
    return understood and names_one_player(ability) and ability.when is not When.DEAD


def _scores(mind: Mind) -> dict[int, int]:
    """A seat with nothing to decide but to sleep or pass is spared the inference."""
    if all(offer.ability.purpose in (Purpose.PASS, Purpose.ABSTAIN) for offer in mind.seat.offers):
        return {}
    return {player: round(CERTAIN * (chance - mind.typical)) for player, chance in mind.chances.items()}


def _aim(mind: Mind, either: list[Offer]) -> list[Choice]:
    """One of the abilities that exclude each other: a strike if it has a target, or else any that has."""
    declared, first = mind.public.scenario.ability, either[0].ability
    if first.team_vote and (lead := _team_lead(mind)):
        return [lead]
    if any(declared[made.ability].group == first.group for made in mind.seat.chosen):
        return []
    for offer in sorted(
        either, key=lambda o: (o.ability.purpose is not Purpose.STRIKE, mind.luck(o.ability.id))
    ):
        if (target := _best_target(mind, offer)) is not None:
            return [Choice(offer.ability.id, (target,))]
    return [Choice(first.id)] if first.nobody and mind.public.phase.is_night else []


def _guess_from_claims(mind: Mind, either: list[Offer]) -> list[Choice]:
    """An ability that names a player and their role is best aimed at someone who has told it."""
    for offer in either if mind.evil and mind.record.claims else ():
        match offer.ability.targets:
            case (Players(), Names(wording=None)):
                guesses = [
                    Choice(offer.ability.id, (player, role.id))
                    for player, role in mind.record.claims.items()
                    if player in offer.options[0]
                    and player not in mind.friends
                    and role.id in offer.options[1]
                ]
                if guesses:
                    return [(offer.ability.team_vote and _team_lead(mind)) or guesses[0]]
    return []


def _team_lead(mind: Mind) -> Choice | None:
    """The choice of a person in the team, or else of whoever voted first."""
    tally, offered = mind.seat.team_tally or (), {offer.ability.id for offer in mind.seat.offers}
    for count in [count for count in tally if max(count.voters, default=0) > 0] or tally:
        if count.choice.ability in offered and mind.friends.isdisjoint(count.choice.targets):
            return count.choice
    return None


def _best_target(mind: Mind, offer: Offer) -> int | None:
    ability = offer.ability
    players = [int(each) for each in offer.options[0]]
    if ability.purpose is not Purpose.HELP:
        players = [player for player in players if player not in mind.friends]
        checked = {each.target for each in mind.seat.findings if ability.learns}
        players = [player for player in players if player not in checked] or players
    optional = mind.seat.alive and (ability.nobody or ability.when is When.DAY)
    if ability.purpose in _EVIDENCE_NEEDED and optional and not mind.evil:
        bar = _EVIDENCE_NEEDED[ability.purpose] - _BOLDER_EACH_DAY * min(4, mind.public.phase.number)
        players = [player for player in players if mind.chances[player] >= bar]
    if ability.revives and not mind.evil:
        players = [player for player in players if mind.chances[player] < _REVIVES_BELOW]
    whim = (
        _WHIM
        if ability.purpose in (Purpose.HINDER, Purpose.HELP) and ability.when is not When.BALLOT
        else 0.15
    )
    worth = _worth(mind, ability)
    return max(players, key=lambda each: worth(each) + whim * mind.luck(ability.id, each), default=None)


def _worth(mind: Mind, ability: Ability) -> Callable[[int], float]:
    if ability.purpose is Purpose.HELP:
        return lambda player: _need(mind, player)
    if ability.purpose is Purpose.PREY:
        return lambda player: _worth_as_prey(mind, player)
    if mind.evil:
        return lambda player: threat(mind, player)
    if ability.learns:
        # The less sure it is, the more a check tells.
        return lambda player: 4 * mind.chances[player] * (1 - mind.chances[player])
    return lambda player: 2 * mind.chances[player]


def _need(mind: Mind, player: int) -> float:
    """For help: an evil seat's goes to its team, and the town's to whom the enemy would most like dead."""
    if mind.evil:
        return (player in mind.friends) + mind.beliefs.of_onlooker[player]
    # A guard who always stood by the obvious victim would leave the enemy a free hand with the rest.
    role = mind.record.claims.get(player) if mind.luck("obvious") < _GUARDS_THE_OBVIOUS else None
    power = 0 if not (role and role.abilities) else 2 if investigation_of(role) else 1
    return (1 - mind.chances[player]) * (1 + power) - 0.2 * (player == mind.me)


def _worth_as_prey(mind: Mind, player: int) -> float:
    record, worth = mind.record, threat(mind, player)
    role = record.claims.get(player)
    if not (role and role.abilities):
        return worth
    if any(record.claims.get(friend or 0) is role for friend in mind.friends):
        return 0  # their death would show which of the two claims was true
    guards = any(each.gives and each.gives[0].defence for dealt in record.lineup for each in dealt.abilities)
    return 0 if guards and investigation_of(role) and mind.luck("guarded") < _FEARS_A_GUARD else worth
