"""Moving other players' actions. Jail and blocks have already taken effect, and stay where they are."""

from bot.mafia.abilities.stages import CONTROLLING, SWAPPING
from bot.mafia.engine.effects import redirect
from bot.mafia.model.abilities import ANOTHER, ANYONE, Ability, Action, Players, Purpose, Resolution


def _swap(night: Resolution, action: Action) -> None:
    """Two swaps take effect by seat, so the second moves on what the first has moved."""
    one, other = action.reached
    redirect(night, {one: other, other: one})


def _control(night: Resolution, action: Action) -> None:
    """It changes the first target of what the player chose, and cannot make an idle player act."""
    controlled, instead = action.reached
    for theirs in night.pending:
        if theirs.actor.id == controlled and theirs.reached and night.evening[theirs.target].alive:
            theirs.reached = (instead, *theirs.reached[1:])


SWAP = Ability("swap", Purpose.HELP, (ANYONE, ANYONE), stage=SWAPPING, resolve=_swap)
CONTROL = Ability(
    "control",
    Purpose.PREY,
    (ANOTHER, Players(self_too=True, visited=False)),
    stage=CONTROLLING,
    resolve=_control,
)
