"""A defence that holds only on a roll."""

from bot.mafia.engine.chance import stream
from bot.mafia.model.abilities import Action, Defence, Resolution, Trait
from bot.mafia.model.events import Notice
from bot.mafia.model.state import Outcome


def _gets_lucky(night: Resolution, attack: Action) -> bool:
    """Against a single attacker, on a 2 of a d2."""
    game = night.evening
    attackers = sum(
        other.ability.stage == attack.ability.stage
        and other.reached == attack.reached
        and other.outcome is not Outcome.BLOCKED
        for other in night.actions
    )
    return attackers == 1 and stream(game, "luck", game.phase.number, game.seat(attack.target))(2) == 2


LUCK = Trait("luck", defence=Defence(4, Notice("lucky"), once=True, holds=_gets_lucky))
