"""Works out a roll's distribution from its syntax tree, by the rules that the evaluator rolls by."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import groupby, product
from math import prod

from bot.dice.arithmetic import calculate
from bot.dice.errors import Span
from bot.dice.evaluator import dice_count, die_size
from bot.dice.limits import MAX_DICE, MAX_REROLLS, MAX_STEPS, MAX_VALUE
from bot.dice.modifiers import Rule
from bot.dice.probability.budget import NEGLIGIBLE, Budget, TooCostlyError
from bot.dice.probability.judged import ATTACKS, DEGREES, Judged
from bot.dice.probability.naturals import (
    Natural,
    Score,
    TermOdds,
    added,
    either,
    joined,
    scores_of,
    values_of,
)
from bot.dice.probability.overflow import may_overflow
from bot.dice.probability.plans import Changed, Plan, Selected, Subtotal, Thrown, Together, faces_of
from bot.dice.probability.pools import summands
from bot.dice.probability.sums import is_whole
from bot.dice.probability.weights import T, U, Weights, certain
from bot.dice.results import FATE, attack_of, degree_of
from bot.dice.syntax import (
    COUNTS,
    EXPLOSIONS,
    MARKS,
    SELECTIONS,
    SORTS,
    Call,
    Chain,
    Dice,
    GameRoll,
    Group,
    Kind,
    Modified,
    Modifier,
    Negation,
    Node,
    Number,
    Parentheses,
    Roll,
    Value,
    walk,
)

_Cases = list[tuple[Fraction, T]]
_CASE_STEPS = 60
_DEEPEST_PLAN = 24
_SAFE_SUMMAND = MAX_VALUE // 10_000


def total_odds(roll: Roll, budget: Budget) -> Weights[Value]:
    """For a roll with no verdict. Like all here, it raises `TooCostlyError` rather than take long."""
    terms = _terms_for(roll, budget)
    totals = terms.values(roll.tree)
    terms.check_dice_limit()
    return totals


def judged_odds(roll: Roll, budget: Budget) -> Weights[Judged]:
    """For a check or an attack."""
    assert roll.difficulty is not None

    def judge(score: Score, against: Value) -> Judged:
        total, natural = score
        if roll.attack:
            return Judged(total, ATTACKS[attack_of(total, against, natural)])
        return Judged(total, DEGREES[degree_of(total, against, natural)])

    terms = _terms_for(roll, budget)
    scores = scores_of(terms.following_naturals().odds(roll.tree), budget)
    judged = scores.combine(terms.values(roll.difficulty), judge, budget, steps=3)
    terms.check_dice_limit()
    return judged


def has_endless_chains(roll: Roll) -> bool:
    if isinstance(roll.tree, GameRoll):
        return any(dice.explodes and not dice.explodes_once for dice in roll.tree.system.dice())
    return any(each.kind in EXPLOSIONS and each.kind is not Kind.EXPLODE_ONCE for each in _modifiers(roll))


def _terms_for(roll: Roll, budget: Budget) -> "_Terms":
    # Whether it passes the roller's limit on work is then a matter of chance, which only rolling can tell.
    if len(_modifiers(roll)) * max(MAX_DICE, _members(roll)) > MAX_STEPS:
        raise TooCostlyError
    return _Terms(budget, [])


def _modifiers(roll: Roll) -> list[Modifier]:
    return [modifier for node in _nodes(roll) if isinstance(node, Modified) for modifier in node.modifiers]


def _members(roll: Roll) -> int:
    return sum(len(node.members) for node in _nodes(roll) if isinstance(node, Group))


def _nodes(roll: Roll) -> list[Node]:
    return [node for tree in (roll.tree, roll.difficulty) if tree for node in walk(tree)]


class _Terms:
    def __init__(self, budget: Budget, pools: list[list[Plan]], plain: "_Terms | None" = None) -> None:
        """Given `plain`, for counts, sizes and thresholds, it follows natural d20s in all the rest."""
        self._budget = budget
        self._pools = pools
        self._plain = plain or self

    def following_naturals(self) -> "_Terms":
        return _Terms(self._budget, self._pools, self)

    def check_dice_limit(self) -> None:
        """Once all terms are worked out, since they share the limit."""
        if may_overflow(self._pools, self._budget):
            raise TooCostlyError

    def values(self, node: Node) -> Weights[Value]:
        return values_of(self._plain.odds(node), self._budget)

    def odds(self, node: Node) -> TermOdds:
        return self._total(self._summands(node), node.span)

    def _summands(self, node: Node) -> list[TermOdds]:
        """A sum is left in pieces for as long as possible, since many small dice are quick to add."""
        match node:
            case Number():
                return [{Natural.ABSENT: certain(node.value)}]
            case Parentheses(inner=inner) | Group(members=[inner]):
                return self._summands(inner)
            case Negation():
                return self._negated(self._summands(node.inner))
            case Chain() if node.operators[0] in "+-":
                return self._sum(node.operands, node.operators, node.span)
            case Chain():
                return [self._folded(map(self.odds, node.operands), node.operators, node.span)]
            case Call(arguments=[argument]):
                return [self._applied(node.function, self.odds(argument), node.span)]
            case Call():
                functions = [node.function] * (len(node.arguments) - 1)
                return [self._folded(map(self.odds, node.arguments), functions, node.span)]
            case Group():
                return self._sum(node.members, ["+"] * (len(node.members) - 1), node.span)
            case Dice() | Modified():
                return self._pool(node)
            case GameRoll():
                raise AssertionError("a game's roll is no term")

    def _sum(self, operands: Sequence[Node], signs: Sequence[str], span: Span) -> list[TermOdds]:
        terms = [self._summands(operand) for operand in operands]
        if not self._adds_freely([part for term in terms for part in term]):
            return [self._folded((self._total(term, span) for term in terms), signs, span)]
        signed = zip(["+", *signs], terms, strict=True)
        return [part for sign, term in signed for part in (term if sign == "+" else self._negated(term))]

    def _total(self, parts: Sequence[TermOdds], span: Span) -> TermOdds:
        if len(parts) == 1:
            return parts[0]
        if self._adds_freely(parts):
            return added(parts, self._budget)
        return self._folded(parts, ["+"] * (len(parts) - 1), span)

    def _adds_freely(self, parts: Sequence[TermOdds]) -> bool:
        """Fractions round, and vast numbers are refused, by the order in which they are added."""
        distinct = {id(values): values for odds in parts for values in odds.values()}.values()
        self._budget.spend(len(parts) + sum(map(len, distinct)) / 10)
        return all(is_whole(each) and not _is_vast(each) for each in distinct)

    def _negated(self, parts: Sequence[TermOdds]) -> list[TermOdds]:
        return [
            {natural: values.map(lambda value: -value, self._budget, 0.5) for natural, values in odds.items()}
            for odds in parts
        ]

    def _applied(self, function: str, odds: TermOdds, span: Span) -> TermOdds:
        return {
            natural: values.map(lambda value: calculate(function, (value,), span), self._budget, 1.5)
            for natural, values in odds.items()
        }

    def _folded(self, operands: Iterable[TermOdds], operations: Sequence[str], span: Span) -> TermOdds:
        def apply(operation: str, left: Weights[Value], right: Weights[Value]) -> Weights[Value]:
            steps = 4 if operation in ("**", "pow") else 1.5
            return left.combine(right, lambda a, b: calculate(operation, (a, b), span), self._budget, steps)

        odds, *others = operands
        for operation, other in zip(operations, others, strict=True):
            odds = joined(odds, other, partial(apply, operation), self._budget)
        return odds

    def _pool(self, node: Dice | Modified) -> list[TermOdds]:
        plans = self._plans(node)
        self._pools.append([plan for _, plan in plans])
        counting = (
            [each for each in node.modifiers if each.kind in COUNTS] if isinstance(node, Modified) else []
        )
        cases = [
            (chance, summands(plan, counts, self._budget))
            for chance, plan, counts in self._pairs(plans, self._rules(counting))
        ]
        if len(cases) == 1 and cases[0][0] == 1 and self._adds_freely(cases[0][1]):
            return cases[0][1]
        # Adding to zero holds a lone part to the limit on values too.
        zero: TermOdds = {Natural.ABSENT: certain(0)}
        return [
            either(
                [(chance, self._total([zero, *parts], node.span)) for chance, parts in cases], self._budget
            )
        ]

    def _plans(self, node: Node) -> _Cases[Plan]:
        """Each way that the pool's computed counts, sizes and thresholds may come out."""
        match node:
            case Dice():
                return self._thrown(node)
            case Parentheses(inner=inner) | Group(members=[inner]):
                return self._plans(inner)
            case Group():
                return [(Fraction(1), self._subtotals(node))]
            case Chain():
                choices = self._choices([self._plans(operand) for operand in node.operands])
                return [(chance, Together(members)) for chance, members in choices]
            case _:
                assert isinstance(node, Modified), "the checks let nothing else be modified"
                return self._modified(node)

    def _subtotals(self, node: Group) -> Plan:
        terms = [self.odds(member) for member in node.members]
        # The roller refuses members whose sum is too large, before it drops any.
        if any(_is_vast(values) for odds in terms for values in odds.values()):
            raise TooCostlyError
        return Together(tuple(map(Subtotal, terms)))

    def _thrown(self, node: Dice) -> _Cases[Plan]:
        counts = self.values(node.count).map(partial(dice_count, span=node.span), self._budget)
        if max(counts.of, default=0) > MAX_DICE:
            raise TooCostlyError
        sizes = certain(FATE)
        if node.sides:
            sizes = self.values(node.sides).map(partial(die_size, span=node.span), self._budget)
        return [
            (chance, Thrown(count, sides, sides == 20 and self._plain is not self))
            for chance, count, sides in self._pairs(self._cases(counts), self._cases(sizes))
        ]

    def _modified(self, node: Modified) -> _Cases[Plan]:
        plans = self._plans(node.target)
        for selects, adjacent in groupby(node.modifiers, lambda modifier: modifier.kind in SELECTIONS):
            written = [modifier for modifier in adjacent if modifier.kind not in COUNTS]
            plans = [
                (chance, Selected(plan, rules) if selects else _changed(plan, rules))
                for chance, plan, rules in self._pairs(plans, self._rules(written))
            ]
        if plans and _depth(plans[0][1]) > _DEEPEST_PLAN:
            raise TooCostlyError
        return plans

    def _rules(self, modifiers: Sequence[Modifier]) -> _Cases[tuple[Rule, ...]]:
        choices = []
        for modifier in modifiers:
            amounts: Weights[Value] = self.values(modifier.argument) if modifier.argument else certain(0)
            if modifier.kind in SELECTIONS:
                amounts = amounts.map(partial(dice_count, span=modifier.span), self._budget)
            rules = amounts.map(
                partial(Rule, modifier.span, modifier.kind, modifier.comparison), self._budget
            )
            choices.append(self._cases(rules))
        return self._choices(choices)

    def _cases(self, weights: Weights[T]) -> _Cases[T]:
        self._budget.spend(len(weights) * _CASE_STEPS)
        return list(weights.chances())

    def _choices(self, lists: Sequence[_Cases[T]]) -> _Cases[tuple[T, ...]]:
        self._budget.spend(prod(map(len, lists)) * (_CASE_STEPS + 5 * len(lists)))
        return [
            (prod((chance for chance, _ in choice), start=Fraction(1)), tuple(each for _, each in choice))
            for choice in product(*lists)
        ]

    def _pairs(self, left: _Cases[T], right: _Cases[U]) -> list[tuple[Fraction, T, U]]:
        self._budget.spend(len(left) * len(right) * _CASE_STEPS)
        return [(chance * also, one, other) for chance, one in left for also, other in right]


def _is_vast(values: Weights[Value]) -> bool:
    return max(-min(values.of, default=0), max(values.of, default=0)) > _SAFE_SUMMAND


def _changed(plan: Plan, rules: Sequence[Rule]) -> Plan:
    for rule in rules:
        if rule.kind is Kind.UNIQUE:
            plan = _unique(plan)
        elif rule.kind not in SORTS and rule.kind not in MARKS:
            plan = Changed(plan, rule)
    return plan


def _unique(plan: Plan) -> Plan:
    """Only among fresh like dice is every set of faces as likely as the next."""
    if not isinstance(plan, Thrown) or (plan.gives_natural and plan.count > 1):
        raise TooCostlyError
    taken = (plan.count - 1) / len(faces_of(plan.sides))
    # With few faces left, the last dice may run out of rerolls.
    if taken >= 1 or plan.count * max(taken, 0) ** MAX_REROLLS > NEGLIGIBLE:
        raise TooCostlyError
    return replace(plan, unique=plan.count > 1)


def _depth(plan: Plan) -> int:
    depth = 0
    while isinstance(plan, Changed | Selected):
        plan, depth = plan.pool, depth + 1
    return depth + (max(map(_depth, plan.members)) if isinstance(plan, Together) else 0)
