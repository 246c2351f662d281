"""The last-move cards of Mafia Nights."""

from dataclasses import dataclass

from bot.mafia.abilities.attack import KILL
from bot.mafia.abilities.stages import BLOCKING
from bot.mafia.engine.agenda import skip_night
from bot.mafia.engine.knowledge import possible_roles
from bot.mafia.engine.statuses import give
from bot.mafia.model.abilities import Action, Names, Purpose, Resolution, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Game, Outcome, Player, Status
from bot.mafia.phases.defence_vote import SUMMONED, UNACCUSABLE
from bot.mafia.phases.last_move import TONIGHT, MarkingCard, MoveCard, marking
from bot.mafia.phases.one_choice import NOT_THE_SUBJECT, YES_OR_NO, Targets, subjects_move


class GreenMile(MarkingCard):
    id = "green_mile"
    abilities = rulings = (marking("spare", Purpose.HELP, UNACCUSABLE),)


class RedCarpet(MarkingCard):
    id = "red_carpet"
    abilities = rulings = (marking("summon", Purpose.HINDER, SUMMONED),)


class Insomnia(MoveCard):
    id = "insomnia"

    def close_day(self, change: Change, leaver: int | None) -> None:
        super().close_day(change, leaver)
        if not change.game.over:
            skip_night(change)


def _fire_final_shot(night: Resolution, drawer: Player, status: Status) -> None:
    assert status.other is not None
    shot = Action(drawer, KILL, (status.other,), (status.other,))
    night.actions, night.pending = [*night.actions, shot], [*night.pending, shot]


FINAL_SHOT = Trait("final_shot", stage=BLOCKING, resolve=_fire_final_shot)
KILL_TAKEN = Trait(
    "kill_taken", bars=lambda _game, _player, _status, ability: "kill_taken" if ability.team_vote else None
)


@dataclass(frozen=True, kw_only=True)
class FinalShot(MoveCard):
    sealed: bool = True

    id = "final_shot"
    abilities = rulings = (
        subjects_move("aim", Purpose.HINDER, NOT_THE_SUBJECT).but(gives=(FINAL_SHOT, KILL_TAKEN)),
    )

    def play(self, change: Change, drawer: Player, targets: Targets) -> int | None:
        give(change, drawer.id, FINAL_SHOT, int(targets[0]), lasts=TONIGHT)
        for player in change.game.living:
            give(change, player.id, KILL_TAKEN, lasts=TONIGHT)
        return drawer.id


_A_ROLE = Names(None, lambda game: [role.id for role in possible_roles(game)])


class BeautifulMind(MoveCard):
    """Every role is offered to everyone, so that the buttons do not show the drawer's side."""

    id = "beautiful_mind"
    abilities = rulings = (subjects_move("name_role", Purpose.HINDER, NOT_THE_SUBJECT, _A_ROLE),)

    @property
    def caption(self) -> str:
        return "beautiful_mind_of_roles"

    def play(self, change: Change, drawer: Player, targets: Targets) -> int | None:
        game, scenario = change.game, scenario_of(change.game)
        named, role = game[targets[0]], scenario.role[str(targets[1])]
        town_power = not role.faction.hostile and role is not scenario.roles[0]
        right = named.role == role.id and (town_power or not role_of(game, drawer).faction.hostile)
        if right:
            change.emit(Announced("role_guessed", drawer.id, others=(named.id,), roles=(role.id,)))
            return None
        change.emit(Announced("role_missed", drawer.id, others=(named.id,), roles=(role.id,)))
        return drawer.id


def _fail_own_actions(night: Resolution, player: Player, _status: Status) -> None:
    """The mafia's kill is the team's, whoever carries it out."""
    for action in night.actions:
        if action.actor.id == player.id and not action.ability.team_vote:
            action.outcome, action.spends_use = Outcome.BLOCKED, False


DIZZY = Trait("dizzy", voids_vote=True, stage=BLOCKING, resolve=_fail_own_actions)


@dataclass(frozen=True, kw_only=True)
class Vertigo(MarkingCard):
    sealed: bool = True

    id = "vertigo"
    abilities = rulings = (marking("daze", Purpose.HINDER, DIZZY),)


class ThirteenthLie(MoveCard):
    """The drawer says something about the game, and the moderator says whether it was a lie."""

    id = "thirteenth_lie"
    rulings = (subjects_move("judge_lie", Purpose.HELP, YES_OR_NO),)
    needs_moderator = True

    def captions(self, game: Game) -> tuple[str, ...]:
        return self.caption, "judge_lie"

    def play(self, change: Change, drawer: Player, targets: Targets) -> int | None:
        change.emit(Announced("lied", drawer.id) if "yes" in targets else Announced("told_truth", drawer.id))
        return drawer.id


NIGHTS_CARDS = (
    GreenMile(),
    RedCarpet(),
    Insomnia(),
    FinalShot(),
    BeautifulMind(),
    Vertigo(),
    ThirteenthLie(),
)
