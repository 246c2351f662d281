"""An Assassin names a player and a role. If that is right, the player dies past saving."""

from bot.mafia.abilities.stages import KILLING
from bot.mafia.engine.effects import kill
from bot.mafia.engine.knowledge import possible_roles
from bot.mafia.model.abilities import ANOTHER, Ability, Cause, Names, Purpose
from bot.mafia.model.state import Outcome


def _guess(night, action):
    if night.evening[action.target].role == action.reached[1]:
        kill(night, action.target, Cause("guessed"))
    else:
        action.outcome = Outcome.FAILED


_A_ROLE = Names("roles.{}.name", lambda game: [role.id for role in possible_roles(game)])
GUESS = Ability("guess", Purpose.PREY, (ANOTHER, _A_ROLE), stage=KILLING, resolve=_guess)
