"""Guns that are handed out at night and fired by day. A holder does not know whether the round is live."""

from functools import partial

from bot.mafia.abilities.stages import ARMING
from bot.mafia.engine.effects import notify
from bot.mafia.engine.removal import put_out
from bot.mafia.engine.statuses import give, status_of, take
from bot.mafia.model.abilities import ANOTHER, Ability, Action, Cause, Purpose, Resolution, Trait, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, Crowd, Notice
from bot.mafia.model.scenario import phase_rules, role_of
from bot.mafia.model.state import Choice, Fate, Outcome, Player


def _fire(change: Change, holder: Player, choice: Choice) -> None:
    target, live = change.game[choice.targets[0]], status_of(holder, LIVE)
    for status in filter(None, (status_of(holder, ARMED), live)):
        take(change, holder.id, status)
    if not live:
        change.emit(Announced("blank_round", holder.id, others=(target.id,)))
        return
    side = f"roles.side.{role_of(change.game, target).faction.side}"
    hit = partial(Announced, "live_round", holder.id, Crowd.EVERYONE, others=(target.id,), terms=(side,))
    put_out(change, target.id, Cause("gunshot", Fate.SHOT, by=holder.role), hit)


FIRE = Ability(
    "fire",
    Purpose.GAMBLE,
    (ANOTHER,),
    When.DAY,
    nobody=None,
    barred=lambda game, _player: None if phase_rules(game).before_vote else "vote_begun",
    at_once=_fire,
)
ARMED = Trait("armed", grants=(FIRE,))
LIVE = Trait("live")


def _arm(night: Resolution, action: Action) -> None:
    for holder in map(int, action.reached):
        if night.change.game[holder].alive:
            give(night.change, holder, ARMED, lasts=2)
            notify(night, holder, Notice("armed"))


def _arm_live(night: Resolution, action: Action) -> None:
    """The first holder gets the live round, which returns if they have died. A second gets a blank."""
    _arm(night, action)
    if night.change.game[action.target].alive:
        give(night.change, action.target, LIVE, lasts=2)
    else:
        action.outcome, action.spends_use = Outcome.FAILED, False


ARM = Ability(
    "arm",
    Purpose.HELP,
    (ANOTHER, ANOTHER),
    fewest=1,
    slot="guns",
    stage=ARMING,
    resolve=_arm,
    gives=(ARMED, LIVE),
)
ARM_LIVE = ARM.but(id="arm_live", variant_of=ARM.id, uses=1, resolve=_arm_live)
