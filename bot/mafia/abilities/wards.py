"""Blocks, the wards and saves that cover two players, and the Guard, whom a vote only shows."""

from bot.mafia.abilities.hinder import BLOCK
from bot.mafia.abilities.limits import not_twice_running, oneself_at_most
from bot.mafia.abilities.protect import HEAL, HEALED
from bot.mafia.abilities.stages import WARDING
from bot.mafia.engine.deal import change_role
from bot.mafia.engine.effects import block, notify
from bot.mafia.engine.statuses import give
from bot.mafia.model.abilities import ANOTHER, Ability, Action, Purpose, Resolution, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, Notice
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Outcome, Player


def _block_and_tell(night: Resolution, action: Action) -> None:
    block(night, action.target)
    if role_of(night.evening, night.evening[action.target]).abilities:
        notify(night, action.target, Notice("blocked"))


BLOCK_ANOTHER = BLOCK.but(targets=(not_twice_running(BLOCK.id),), wording="disable")
BLOCK_AND_TELL = BLOCK_ANOTHER.but(resolve=_block_and_tell)


def _two_from_eight_alive(_seats: int, alive: int) -> int:
    return 2 if alive >= 8 else 1


def _ward(night: Resolution, action: Action) -> None:
    for other in night.pending:
        if other.ability.id == BLOCK.id and {other.actor.id, other.target} & set(action.reached):
            other.outcome = Outcome.FAILED


def _save_each(night: Resolution, action: Action) -> None:
    for patient in map(int, action.reached):
        give(night.change, patient, HEALED, lasts=1)


SAVES = HEAL.but(
    targets=(oneself_at_most(2, HEAL.id),) * 2,
    how_many=_two_from_eight_alive,
    fewest=1,
    resolve=_save_each,
)
WARD = Ability(
    "ward",
    Purpose.HELP,
    (ANOTHER, ANOTHER),
    how_many=_two_from_eight_alive,
    fewest=1,
    stage=WARDING,
    resolve=_ward,
    unblockable=True,
)

CLEARED = Trait("cleared", mark="🟢", trust=1)


def _stand_down(change: Change, player: Player) -> None:
    change.update(player.id, shown=player.role)
    give(change, player.id, CLEARED)
    change.emit(Announced("stands_down", player.id, roles=(player.role,)))
    change.emit(change_role(change, player.id, scenario_of(change.game).roles[0].id))


STANDS_DOWN = Trait("stands_down", survives_vote=_stand_down, gives=(CLEARED,))
