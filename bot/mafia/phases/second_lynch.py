"""A second vote on one day."""

from dataclasses import dataclass

from bot.mafia.engine.agenda import in_play, push
from bot.mafia.engine.deaths import lynched_today
from bot.mafia.engine.statuses import status_of, take
from bot.mafia.model.abilities import Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced
from bot.mafia.model.phases import AfterDusk, PhaseRules


@dataclass(frozen=True, kw_only=True)
class SecondLynch(AfterDusk):
    """After a lynch the day is played once more, with a new clock, if anyone has the trait."""

    called_by: Trait
    day: tuple[PhaseRules, ...]

    id = "second_lynch"

    def forestall(self, change: Change) -> bool:
        game = change.game
        called = {each.id: status for each in game.players if (status := status_of(each, self.called_by))}
        for player, status in called.items():
            take(change, player, status)
        if called and lynched_today(game):
            change.update_phase(candidates=())
            change.emit(Announced("second_lynch"))
            push(game, *in_play(game, self.day))
        return True
