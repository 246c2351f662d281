"""What an action can do to the night. An attacker need not know the defenders, nor a blocker the blocked."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from bot.mafia.engine.statuses import take, traits
from bot.mafia.model.abilities import Action, Cause, Players, Resolution
from bot.mafia.model.events import Found, Notice, Notified
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import scenario_of
from bot.mafia.model.state import Finding, Outcome, Target


def block(night: Resolution, player: int) -> None:
    for action in night.actions:
        if action.actor.id == player and not action.ability.unblockable:
            action.outcome, action.spends_use = Outcome.BLOCKED, False


def shelter(night: Resolution, players: Collection[int], by: Action) -> None:
    """No action of another kind reaches these players."""
    for action in night.actions:
        if action.ability.id != by.ability.id and any(target in players for target in action.reached):
            action.outcome = Outcome.UNREACHABLE


def redirect(night: Resolution, instead: Mapping[Target, Target]) -> None:
    """Moves the targets of the actions that are still to come."""
    for action in night.pending:
        action.reached = tuple(instead.get(target, target) for target in action.reached)


def attack(night: Resolution, action: Action, cause: Cause) -> int | None:
    """Meets the target's first defence. Returns who dies of it, if anyone."""
    game, target = night.change.game, action.target
    defences = [
        (trait.defence, status)
        for trait, status in traits(game, game[target])
        if trait.defence and (trait.defence.holds is None or trait.defence.holds(night, action))
    ]
    if not defences:
        return kill(night, target, replace(cause, by=action.actor.role))
    defence, status = min(defences, key=lambda held: held[0].rank)
    action.outcome = Outcome.FAILED
    night.escapes.append((target, defence.notice))
    if defence.once:
        take(night.change, target, status)
    if defence.stand_in and status.other:
        return kill(night, status.other, replace(defence.stand_in, by=action.actor.role))
    return None


def kill(night: Resolution, player: int, cause: Cause) -> int:
    """Past any defence."""
    if night.change.game[player].alive:
        night.dying.setdefault(player, cause)
    return player


def revive(night: Resolution, player: int) -> None:
    """They return at dawn with the uses that they had left."""
    game, dead = night.change.game, night.change.game[player]
    if not dead.alive:
        shown = dead.role if game.rules[Option.REVEAL] else dead.shown
        night.change.update(player, death=None, wished=False, prediction=None, shown=shown)
        night.revived.append(player)


def visits(night: Resolution) -> list[tuple[int, int]]:
    """Each visitor with the one visited. An action on another player is a visit unless it was blocked."""
    return [
        (action.actor.id, int(target))
        for action in night.actions
        for wanted, target in zip(action.ability.targets, action.reached, strict=False)
        if isinstance(wanted, Players) and wanted.visited
        if action.outcome is not Outcome.BLOCKED and target != action.actor.id
    ]


def hears(night: Resolution, player: int) -> bool:
    """Where news is signalled before dawn, tonight's dead get theirs too, or they would know their fate."""
    game = night.change.game
    return game[player].alive or scenario_of(game).tells_victims or not game.rules.way.private_line


def report(night: Resolution, player: int, finding: Finding) -> None:
    if hears(night, player):
        night.change.update(player, findings=(*night.change.game[player].findings, finding))
        night.secrets.append(Found(player, finding))


def notify(night: Resolution, player: int, notice: Notice) -> None:
    """Only survivors are told."""
    if night.change.game[player].alive and Notified(player, notice) not in night.secrets:
        night.secrets.append(Notified(player, notice))
