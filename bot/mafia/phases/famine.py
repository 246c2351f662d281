"""The end of a day on which the bread runs out."""

from dataclasses import dataclass

from bot.mafia.engine.deaths import aftermath, bury
from bot.mafia.engine.ending import settle
from bot.mafia.engine.knowledge import obituaries
from bot.mafia.engine.statuses import status_of
from bot.mafia.engine.teams import members
from bot.mafia.model.abilities import Cause, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced
from bot.mafia.model.phases import AfterDusk
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Fate


@dataclass(frozen=True, kw_only=True)
class Famine(AfterDusk):
    """The holder's whole faction dies as the trait expires. If several enemies are left, they play on."""

    at_the_end_of: Trait

    id = "famine"

    def forestall(self, change: Change) -> bool:
        game = change.game
        starving = {
            member.id: Cause("famine", Fate.STARVED)
            for player in game.players
            if (left := status_of(player, self.at_the_end_of)) and left.until == game.phase.half
            for member in members(game, role_of(game, player).faction)
        }
        if starving:
            deaths = bury(change, starving)
            told = obituaries(game, deaths)
            change.emit(Announced("famine", deaths=told))
            settle(change, told, aftermath(change, deaths), whole_phase=False)
        return True
