"""Nostradamus, who picks the side to win with, and Jack, who lives as long as the player he has cursed."""

from collections import Counter
from collections.abc import Collection

from bot.mafia.abilities.stages import CURSING, INVESTIGATING
from bot.mafia.engine.memory import past_deeds
from bot.mafia.engine.night import standing_choice
from bot.mafia.engine.statuses import give, status_of, take
from bot.mafia.model.abilities import (
    ANOTHER,
    Ability,
    Action,
    Cause,
    Defence,
    Names,
    Players,
    Purpose,
    Resolution,
    Trait,
)
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, Found, Notice
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Choice, Fate, Finding, Game, Player, Rules, Status

_FORCING_COUNT = 2

# Nostradamus

UNTOUCHABLE = Trait("untouchable", defence=Defence(3, Notice("unharmed")))
WITH_THE_MAFIA = Trait("with_the_mafia", follows_role=True)
PICKS_A_SIDE = Trait(
    "picks_a_side",
    shares_win=lambda _game, player, winner: (
        winner == ("mafia" if status_of(player, WITH_THE_MAFIA) else "town")
    ),
    gives=(WITH_THE_MAFIA,),
)


def _first_night(_rules: Rules, night: int) -> bool:
    return night == 1


def _foresee(change: Change, player: Player, choice: Choice) -> None:
    game, named = change.game, tuple(map(int, choice.targets))
    count = sum(role_of(game, game[each]).looks_suspicious for each in named)
    if forced := count >= _FORCING_COUNT:
        give(change, player.id, WITH_THE_MAFIA)
    wording = "foresee_forced" if forced else "foresee"
    finding = Finding(game.phase.number, choice.ability, named[0], wording, players=named, count=count)
    change.update(player.id, findings=(*player.findings, finding))
    change.emit(Found(player.id, finding))


def _cannot_pick(game: Game, player: Player) -> str | None:
    if not standing_choice(game, player.id, FORESEE.id):
        return "foresee_first"
    return "side_forced" if status_of(player, WITH_THE_MAFIA) else None


def _side_with(night: Resolution, action: Action) -> None:
    if "mafia" in action.aimed:
        give(night.change, action.actor.id, WITH_THE_MAFIA)


FORESEE = Ability(
    "foresee",
    Purpose.HINDER,
    (ANOTHER,) * 3,
    how_many=lambda seats, _alive: 2 if seats < 9 else 3,
    nobody=None,
    nights=_first_night,
    stage=INVESTIGATING,
    at_once=_foresee,
    immediate=True,
)
SIDE_WITH = Ability(
    "side_with",
    Purpose.HELP,
    (Names("roles.side.{}", lambda _game: ("town", "mafia")),),
    nobody=None,
    nights=_first_night,
    barred=_cannot_pick,
    stage=INVESTIGATING,
    resolve=_side_with,
)

# Jack


def _falls_with_cursed(_game: Game, status: Status, dead: Collection[int]) -> Cause | None:
    return Cause("curse", Fate.FOLLOWED, telling=True) if status.other in dead else None


CURSING_ONE = Trait("cursing", follows_role=True, dies_with=_falls_with_cursed)
UNMASKED = Trait("unmasked", mark="📌", trust=1)
"""A vote has shown him, and another would be wasted."""
CURSE_FIXED = Trait("curse_fixed", follows_role=True)


def _unmask(change: Change, player: Player) -> None:
    change.update(player.id, shown=player.role)
    give(change, player.id, UNMASKED)
    give(change, player.id, CURSE_FIXED)
    change.emit(Announced("curse_fixed", player.id, roles=(player.role,)))


OUTLAW = Trait(
    "outlaw", defence=Defence(3, Notice("unharmed")), survives_vote=_unmask, gives=(UNMASKED, CURSE_FIXED)
)


def _cursed_before(game: Game, actor: Player, target: Player) -> str | None:
    times = Counter(deed.aimed[0] for deed in past_deeds(game, actor.role, CURSE.id))
    fewest = min(times[other.id] for other in game.living if other.id != actor.id)
    return "cursed_before" if times[target.id] > fewest else None


def _curse_is_fixed(game: Game, player: Player) -> str | None:
    """One who is brought back after the cursed player has gone curses afresh, or nothing could touch him."""
    curse = status_of(player, CURSING_ONE)
    holds = curse is not None and curse.other is not None and game[curse.other].alive
    return "curse_fixed" if holds and status_of(player, CURSE_FIXED) else None


def _curse(night: Resolution, action: Action) -> None:
    if earlier := status_of(action.actor, CURSING_ONE):
        take(night.change, action.actor.id, earlier)
    give(night.change, action.actor.id, CURSING_ONE, action.target)


CURSE = Ability(
    "curse",
    Purpose.PREY,
    (Players(unless_for=_cursed_before),),
    nobody=None,
    compulsory=True,
    barred=_curse_is_fixed,
    stage=CURSING,
    resolve=_curse,
    gives=(CURSING_ONE,),
)
