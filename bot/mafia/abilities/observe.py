"""Roles that nobody is dealt: the actions and deaths that narrow the possible worlds down to one."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from bot.mafia.abilities.stages import INVESTIGATING, KILLING
from bot.mafia.abilities.worlds import Observation, Observed, Worlds, worlds_after
from bot.mafia.engine.chance import fix_role, shuffle, stream
from bot.mafia.engine.deaths import bury
from bot.mafia.engine.effects import notify, report
from bot.mafia.engine.memory import recall, remember
from bot.mafia.engine.night import NO_RESULT
from bot.mafia.model.abilities import ANOTHER, Ability, Action, Cause, Learns, Purpose, Resolution
from bot.mafia.model.change import Change
from bot.mafia.model.facts import Chance
from bot.mafia.model.scenario import Census, Faction, Role, Undealt, Victory
from bot.mafia.model.state import Fate, Finding, Game, Outcome, Player, Target

EATEN = Cause("eaten", Fate.PROVED_DEAD)
_OBSERVATIONS = "observations"
_NUMBERS = "secret_numbers"


def worlds_of(game: Game) -> Worlds:
    return _worlds(len(game.players), recall(game, _OBSERVATIONS))


@lru_cache(maxsize=64)
def _worlds(players: int, saved: tuple[Target, ...]) -> Worlds:
    numbers = map(int, saved)
    in_threes = zip(numbers, numbers, numbers, strict=True)
    return worlds_after(players, (Observation(Observed(kind), *rest) for kind, *rest in in_threes))


def _index(game: Game, player: int) -> int:
    return game.seat(player) - 1


def _observe(game: Game, kind: Observed, seat: int, other: int = 0) -> None:
    remember(game, _OBSERVATIONS, *recall(game, _OBSERVATIONS), kind.value, seat, other)


# The night


def _inspect(night: Resolution, action: Action) -> None:
    game = night.change.game
    worlds, seat, target = worlds_of(game), _index(game, action.actor.id), _index(game, action.target)
    seeing = worlds.as_seer(seat)
    if not seeing:  # an earlier inspection has ruled it out
        action.outcome = Outcome.FAILED
        notify(night, action.actor.id, NO_RESULT)
        return
    face = stream(game, "inspection", game.phase.number, seat)(seeing.bit_count())
    is_wolf = face <= (seeing & worlds.wolf[target]).bit_count()
    _observe(game, Observed.WOLF if is_wolf else Observed.HUMAN, seat, target)
    wording = "wolf" if is_wolf else "human"
    report(night, action.actor.id, Finding(game.phase.number, INSPECT.id, action.target, wording, is_wolf))


def _attack(night: Resolution, action: Action) -> None:
    game = night.change.game
    worlds, seat, target = worlds_of(game), _index(game, action.actor.id), _index(game, action.target)
    if worlds.as_top_wolf(seat) and worlds.after(Observation(Observed.ATTACK, seat, target)).left:
        _observe(game, Observed.ATTACK, seat, target)
    else:
        action.outcome = Outcome.FAILED


def _cannot_be_seer(game: Game, player: Player) -> str | None:
    return None if worlds_of(game).as_seer(_index(game, player.id)) else "not_seer"


def _cannot_be_top_wolf(game: Game, player: Player) -> str | None:
    return None if worlds_of(game).as_top_wolf(_index(game, player.id)) else "not_top_wolf"


INSPECT = Ability(
    "inspect",
    Purpose.HINDER,
    (ANOTHER,),
    barred=_cannot_be_seer,
    stage=INVESTIGATING,
    resolve=_inspect,
    learns=Learns.SUSPICION,
    wording="inspect_as_seer",
)
ATTACK = Ability(
    "attack", Purpose.PREY, (ANOTHER,), barred=_cannot_be_top_wolf, stage=KILLING, resolve=_attack
)


# Who was what


@dataclass(frozen=True)
class EveryWorld(Undealt):
    """One seer and ranked wolves, spread over every way to seat them."""

    seer: Role
    wolves: tuple[Role, ...]
    villager: Role

    def begin(self, change: Change) -> None:
        game = change.game
        numbers = [str(seat + 1) for seat in range(len(game.players))]
        remember(game, _NUMBERS, *shuffle(game, _NUMBERS, numbers))

    def fix_dead(self, change: Change, dying: Mapping[int, Cause]) -> dict[int, Cause]:
        game, dead = change.game, dict(dying)
        while True:
            worlds = worlds_of(game)
            for player in game.living:
                if not worlds.living(_index(game, player.id)):
                    dead.setdefault(player.id, EATEN)
            # One at a time, since fixing a role can leave another player dead in every world.
            player_id = next((each for each in dead if game[each].role == self.role.id), None)
            if player_id is None:
                return dead
            _observe(game, Observed.OUT, _index(game, player_id))
            self._fix(change, player_id)

    def fix_all(self, change: Change) -> None:
        """Fixing each seat in turn draws one of the worlds left, all with the same chance."""
        for player in change.game.living:
            self._fix(change, player.id)
        bury(change, {})

    def chance(self, game: Game, player: Player) -> Chance:
        worlds, seat = worlds_of(game), _index(game, player.id)
        left = worlds.left.bit_count()
        wolf = (worlds.left & worlds.wolf[seat]).bit_count()
        number = int(recall(game, _NUMBERS)[seat])
        return Chance(number, left, wolf, dead=left - worlds.living(seat).bit_count())

    def _fix(self, change: Change, player: int) -> None:
        game = change.game
        worlds, seat = worlds_of(game), _index(game, player)
        counts = [(worlds.left & held).bit_count() for held in worlds.parts[seat]]
        roles = [role.id for role in (self.seer, *self.wolves[: len(counts) - 2], self.villager)]
        role = fix_role(game, player, dict(zip(roles, counts, strict=True)))
        _observe(game, Observed.PART, seat, roles.index(role))
        change.update(player, role=role, dealt=role)


def in_every_world(village: Faction, wolves: Faction) -> Victory:
    """The wolves are dead, or at parity in each world that is left."""

    def rule(census: Census) -> str | None:
        worlds = worlds_of(census.game)
        if not worlds.pack:
            return village.id
        return wolves.id if worlds.at_parity() == worlds.left else None

    return rule
