"""`d20+7 ac 15; d8+4`: the damage that an attack deals, with a miss as 0."""

from collections.abc import Sequence

from bot.dice.evaluator import evaluate
from bot.dice.probability.budget import Budget
from bot.dice.probability.exact import judged_odds, total_odds
from bot.dice.probability.judged import Judged, verdict_of
from bot.dice.probability.weights import Weights, certain
from bot.dice.results import Attack
from bot.dice.rolling import after_hit
from bot.dice.source import DiceSource
from bot.dice.syntax import GameRoll, Roll
from bot.dice.systems.verdicts import Verdict


def is_attack_with_damage(rolls: Sequence[Roll]) -> bool:
    match rolls:
        case [Roll(attack=True), Roll(difficulty=None, repeats=1) as damage]:
            return not isinstance(damage.tree, GameRoll)
    return False


def damage_odds(attack: Roll, damage: Roll, budget: Budget) -> Weights[Judged]:
    def dealt(verdict: Verdict | None) -> Weights[Judged]:
        if verdict is None or verdict.code == Attack.MISS:
            return certain(Judged(0, verdict))
        totals = total_odds(after_hit(damage, verdict.code), budget)
        return totals.map(lambda total: Judged(total, verdict), budget)

    return judged_odds(attack, budget).map(lambda judged: judged.verdict, budget).then(dealt, budget)


def rolled_damage(attack: Roll, damage: Roll, source: DiceSource) -> Judged:
    verdict = verdict_of(evaluate(attack, source))
    if verdict is None or verdict.code == Attack.MISS:
        return Judged(0, verdict)
    return Judged(evaluate(after_hit(damage, verdict.code), source).total, verdict)
