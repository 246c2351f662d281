"""A death in the middle of a phase, by leaving or by an ability that acts at once."""

from collections.abc import Callable

from bot.mafia.engine.deaths import aftermath, bury
from bot.mafia.engine.ending import settle
from bot.mafia.engine.knowledge import obituaries
from bot.mafia.engine.night import review_plans
from bot.mafia.engine.offers import is_instant
from bot.mafia.model.abilities import Cause
from bot.mafia.model.change import Change
from bot.mafia.model.events import Event, Notice, Notified
from bot.mafia.model.facts import Obituary
from bot.mafia.model.scenario import scenario_of
from bot.mafia.model.state import Choice, Game


def put_out(change: Change, player: int, cause: Cause, news: Callable[[tuple[Obituary, ...]], Event]) -> None:
    """`news` makes the public event from the deaths. Choices aimed at the dead are asked for again."""
    game, planners = change.game, set(change.game.plans)
    deaths = bury(change, {player: cause})
    told = obituaries(game, deaths, first=player)
    change.emit(news(told))
    robbed = _clear_choices(game, {death.player for death in deaths}) | (planners - game.plans.keys())
    secrets = aftermath(change, deaths)
    secrets += [Notified(other.id, Notice("choice_cleared")) for other in game.living if other.id in robbed]
    if game.rules.way.private_line:
        secrets += review_plans(change)
    settle(change, told, secrets, whole_phase=False)
    change.wake_computers()


def _clear_choices(game: Game, dead: set[int]) -> set[int]:
    """Drops the choices of the dead and those aimed at them. Returns who lost a secret one."""
    declared = scenario_of(game).ability

    def stands(choice: Choice) -> bool:
        return dead.isdisjoint(choice.targets) or is_instant(game.rules, declared[choice.ability])

    before = game.answers
    kept = {player: tuple(filter(stands, made)) for player, made in before.items() if player not in dead}
    game.answers = {player: made for player, made in kept.items() if made}
    return set() if game.phase.is_day else {player for player, made in kept.items() if made != before[player]}
