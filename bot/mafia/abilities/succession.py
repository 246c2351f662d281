"""Taking over the role of someone who has died."""

from collections.abc import Iterator, Sequence

from bot.mafia.engine.deal import change_role
from bot.mafia.engine.teams import members
from bot.mafia.model.abilities import Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, Event, Team
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Death, Player, Status


def heir_to(role: str) -> Trait:
    """Among several heirs, the first by seat. A team is told."""

    def succeed(change: Change, heir: Player, _status: Status, _deaths: Sequence[Death]) -> Iterator[Event]:
        game, faction = change.game, role_of(change.game, heir).faction
        holders = [player for player in game.players if player.role == role]
        if heir.alive and holders and not any(holder.alive for holder in holders):
            yield change_role(change, heir.id, role)
            if faction.team and members(game, faction)[1:]:
                yield Announced("succeeded", heir.id, Team(faction.id))

    return Trait(f"heir_to_{role}", after_deaths=succeed)
