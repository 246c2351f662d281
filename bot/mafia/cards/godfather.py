"""The last-move cards of the Godfather scenario."""

from dataclasses import dataclass

from bot.mafia.abilities.attack import KILL
from bot.mafia.abilities.hinder import SILENCED
from bot.mafia.abilities.independents import UNTOUCHABLE
from bot.mafia.abilities.revive import SHOWN
from bot.mafia.engine.deal import swap_roles
from bot.mafia.engine.statuses import give, status_of, take
from bot.mafia.model.abilities import Purpose, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, Team
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import Game, Player, Status
from bot.mafia.phases.last_move import TONIGHT, MarkingCard, MoveCard, marking
from bot.mafia.phases.one_choice import NOT_THE_SUBJECT, Targets, subjects_move


def _show(change: Change, player: Player) -> None:
    change.update(player.id, shown=player.role)
    give(change, player.id, SHOWN)
    change.emit(Announced("card_shows", player.id, roles=(player.role,)))


def _lambs(seats: int, alive: int) -> int:
    """The drawer is still among the living, but counts as out."""
    return 1 if seats <= 8 or 2 * (alive - 1) <= seats else 2


class SilenceOfTheLambs(MarkingCard):
    id = "silence_of_the_lambs"
    abilities = rulings = (
        marking("hush", Purpose.HINDER, SILENCED).but(targets=(NOT_THE_SUBJECT,) * 2, how_many=_lambs),
    )


class IdentityReveal(MoveCard):
    id = "identity_reveal"

    def play(self, change: Change, drawer: Player, targets: Targets) -> int | None:
        _show(change, drawer)
        return drawer.id


class BeautifulMind(MoveCard):
    id = "beautiful_mind"
    abilities = rulings = (marking("name_independent", Purpose.HINDER, SHOWN),)

    def asks_drawer(self, game: Game, drawer: Player) -> bool:
        return not status_of(drawer, UNTOUCHABLE)

    def play(self, change: Change, drawer: Player, targets: Targets) -> int | None:
        if not targets:
            take(change, drawer.id, Status(UNTOUCHABLE.id))
            _show(change, drawer)
            change.emit(Announced("immunity_lost", drawer.id))
            return None
        named = change.game[targets[0]]
        if not role_of(change.game, named).faction.neutral:
            change.emit(Announced("guessed_wrong", drawer.id, others=(named.id,)))
            return drawer.id
        change.emit(Announced("guessed_right", drawer.id, others=(named.id,)))
        _show(change, named)
        return named.id


HANDCUFFED = Trait(
    "handcuffed",
    mark="⛓",
    bars=lambda _game, _player, _status, ability: None if ability.id == KILL.id else "handcuffed",
)


class Handcuffs(MarkingCard):
    id = "handcuffs"
    abilities = rulings = (marking("handcuff", Purpose.HINDER, HANDCUFFED),)
    lasts = TONIGHT


@dataclass(frozen=True, kw_only=True)
class FaceOff(MoveCard):
    sealed: bool = True

    id = "face_off"
    abilities = rulings = (subjects_move("swap_faces", Purpose.PREY, NOT_THE_SUBJECT),)

    def play(self, change: Change, drawer: Player, targets: Targets) -> int | None:
        other = change.game[targets[0]]
        change.emit(*swap_roles(change, drawer.id, other.id))
        for faction in {role_of(change.game, player).faction for player in (drawer, other)}:
            if faction.team:
                change.emit(Announced("faces_swapped", drawer.id, Team(faction.id), others=(other.id,)))
        return drawer.id


GODFATHER_CARDS = (SilenceOfTheLambs(), IdentityReveal(), BeautifulMind(), Handcuffs(), FaceOff())
