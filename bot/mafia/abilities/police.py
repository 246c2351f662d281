"""A Commissar who checks or shoots, and the partners who see the checks."""

from bot.mafia.abilities.attack import SHOOT, attacking
from bot.mafia.abilities.investigate import UNMASK, apparent_role
from bot.mafia.engine.effects import report
from bot.mafia.model.abilities import Action, Cause, Purpose, Resolution
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Finding

_SLOT = "check_or_shoot"


def _identify(night: Resolution, action: Action) -> None:
    """The whole circle is told, even if the one who checked dies tonight."""
    game, role = night.evening, apparent_role(night, action)
    finding = Finding(game.phase.number, IDENTIFY.id, int(action.aimed[0]), IDENTIFY.key, roles=(role.id,))
    for player in game.living:
        if role_of(game, player).circle == role_of(game, action.actor).circle:
            report(night, player.id, finding)


IDENTIFY = UNMASK.but(
    id="check",
    wording="identify",
    purpose=Purpose.HINDER,
    slot=_SLOT,
    nights=lambda rules, night: night > 1 or bool(rules[Option.FIRST_CHECK]),
    resolve=_identify,
)
GUN_DOWN = SHOOT.but(
    wording="gun_down",
    slot=_SLOT,
    nights=lambda _rules, night: night > 1,
    resolve=attacking(Cause("commissar")),
)
