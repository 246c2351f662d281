"""The distribution of a pool's total, or of its successes less its failures."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby

from bot.dice import modifiers
from bot.dice.modifiers import Rule
from bot.dice.probability import ranks
from bot.dice.probability.budget import Budget
from bot.dice.probability.naturals import Natural, Score, TermOdds, by_natural, scores_of
from bot.dice.probability.one_die import DieInPlay, DieOdds, Tally
from bot.dice.probability.plans import Changed, Plan, Selected, Subtotal, Thrown, Together, faces_of
from bot.dice.probability.weights import T, Weights, certain, evenly
from bot.dice.results import FATE, Die
from bot.dice.syntax import CLAMPS, Kind, Value

Hand = tuple[DieInPlay, ...]
"""The dice in play, in pool order."""


def summands(plan: Plan, counts: Sequence[Rule], budget: Budget) -> list[TermOdds]:
    """Independent parts that add up to the pool's value."""
    if isinstance(plan, Thrown) and not counts and not plan.gives_natural and not plan.unique:
        return [{Natural.ABSENT: evenly(faces_of(plan.sides), budget)}] * plan.count

    def score(die: DieInPlay) -> Score:
        if not counts:
            return die.value, die.natural
        return modifiers.score_of(die.value, die.sides, counts), die.natural

    tally: Tally[Score] = Tally((0, Natural.ABSENT), score, lambda a, b: (a[0] + b[0], a[1].beside(b[1])))
    die_odds = DieOdds((), tally, budget)
    while isinstance(plan, Changed):
        die_odds = die_odds.under(plan.rule)
        plan = plan.pool
    if isinstance(plan, Selected):
        hands = _parts(plan.pool, DieOdds((), _HANDS, budget), budget)
        by_rank = _by_rank(hands, plan.rules, die_odds, budget)
        parts = [_selected(hands, plan.rules, die_odds, budget) if by_rank is None else by_rank]
    else:
        parts = _parts(plan, die_odds, budget)
    budget.spend(sum(map(len, parts)) / 2)
    return list(map(by_natural, parts))


def _parts(plan: Plan, die_odds: DieOdds[T], budget: Budget) -> list[Weights[T]]:
    match plan:
        case Thrown(unique=True):
            return [die_odds.of_different(plan.count, plan.sides)]
        case Thrown():
            return [die_odds.of_fresh(faces_of(plan.sides), plan.sides, plan.gives_natural)] * plan.count
        case Subtotal():
            scores = scores_of(plan.odds, budget)
            return [scores.then(lambda score: die_odds.of(DieInPlay(score[0], FATE, score[1])), budget)]
        case Together():
            return [part for member in plan.members for part in _parts(member, die_odds, budget)]
        case Changed():
            return _parts(plan.pool, die_odds.under(plan.rule), budget)
        case Selected():
            return [
                _selected(
                    _parts(plan.pool, DieOdds((), _HANDS, budget), budget), plan.rules, die_odds, budget
                )
            ]


def _by_rank(
    hands: Sequence[Weights[Hand]], rules: Sequence[Rule], die_odds: DieOdds[Score], budget: Budget
) -> Weights[Score] | None:
    """The quick way, open to like dice that are each one die and are worth a fixed whole number if kept."""
    if (
        not hands
        or any(hand != hands[0] for hand in hands)
        or any(r.kind not in CLAMPS for r in die_odds.rules)
    ):
        return None
    weights: dict[Value, int] = {}
    worth: dict[Value, Value] = {}
    for hand, weight in hands[0].of.items():
        if len(hand) != 1 or hand[0].natural or hand[0].value in weights:
            return None
        weights[hand[0].value] = weight
        [(worth[hand[0].value], _)] = die_odds.of(hand[0]).of
    die = Weights(weights, hands[0].whole)
    total = ranks.total_kept(die, len(hands), _kept_ranks(len(hands), rules), worth, budget)
    return None if total is None else total.map(lambda value: (value, Natural.ABSENT), budget)


def _selected(
    hands: Sequence[Weights[Hand]], rules: Sequence[Rule], die_odds: DieOdds[T], budget: Budget
) -> Weights[T]:
    """The general way: goes through every hand, shedding early the dice that can no longer be kept."""
    kinds = {rule.kind for rule in rules}
    one_ended = kinds <= {Kind.KEEP_HIGHEST, Kind.DROP_HIGHEST} or kinds <= {
        Kind.KEEP_LOWEST,
        Kind.DROP_LOWEST,
    }
    keeps = [rule for rule in rules if one_ended and rule.kind in (Kind.KEEP_HIGHEST, Kind.KEEP_LOWEST)]
    shed = _keeper(keeps, budget)
    pool: Weights[Hand] = certain(())
    for hand in hands:
        hand = hand.map(shed, budget, _hand_steps(hand))
        steps = _hand_steps(pool, hand)
        pool = pool.combine(hand, lambda left, right: shed(_tidied(left + right)), budget, steps)
    return pool.map(_keeper(rules, budget), budget, _hand_steps(pool)).then(die_odds.of_all, budget)


def _keeper(rules: Sequence[Rule], budget: Budget) -> Callable[[Hand], Hand]:
    @cache
    def kept_ranks(size: int) -> range:
        budget.spend(2 * size + len(rules))
        return _kept_ranks(size, rules)

    def keep(hand: Hand) -> Hand:
        kept = kept_ranks(len(hand))
        if len(kept) == len(hand):
            return hand
        ranking = sorted(range(len(hand)), key=lambda place: -hand[place].value)
        return tuple([hand[place] for place in sorted(ranking[kept.start : kept.stop])])

    return keep


def _kept_ranks(size: int, rules: Sequence[Rule]) -> range:
    """Asks the roller. Among tied dice, a die's place is its rank."""
    dice = modifiers.select([Die(FATE, 0, 0)] * size, rules)
    kept = [rank for rank, die in enumerate(dice) if not die.dropped]
    return range(kept[0], kept[-1] + 1) if kept else range(0)


def _tidied(hand: Hand) -> Hand:
    """Order only breaks ties, so neighbours that a tie cannot tell apart are sorted, to count as one hand."""
    if any(die.natural for die in hand):
        return hand
    return tuple([die for _, run in groupby(hand, lambda die: die.sides) for die in sorted(run)])


def _hand_steps(*hands: Weights[Hand]) -> float:
    return 5 + 0.6 * sum(sum(map(len, hand.of)) / (len(hand) or 1) for hand in hands)


_HANDS: Tally[Hand] = Tally((), lambda die: (die,), lambda left, right: _tidied(left + right), steps=15)
