"""Being voted out, and the last-move card that comes with it. The drawer leaves once it is played."""

from dataclasses import dataclass
from string import ascii_lowercase
from typing import ClassVar

from bot.mafia.engine.agenda import push
from bot.mafia.engine.chance import shuffle
from bot.mafia.engine.ending import end_day
from bot.mafia.engine.memory import recall, remember
from bot.mafia.engine.statuses import give, traits
from bot.mafia.model.abilities import Ability, Names, Purpose, Trait
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced, DayEnd
from bot.mafia.model.options import Option
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.scenario import scenario_of
from bot.mafia.model.state import AgendaItem, Game, Player
from bot.mafia.phases.one_choice import NOT_THE_SUBJECT, OneChoice, Targets, subjects_move

# How long a card's effect lasts, counted from the day on which it is played.
TONIGHT, UNTIL_TOMORROW_NIGHT = 2, 3


@dataclass(frozen=True, kw_only=True)
class MoveCard(OneChoice):
    """It is played as a phase only if the drawer has a choice. One not made in time does nothing."""

    needs_moderator: ClassVar[bool] = False

    @property
    def caption(self) -> str:
        """It names the card and says what it does, to players and in the manual."""
        return self.id

    def asks_drawer(self, game: Game, drawer: Player) -> bool:
        return bool(self.rulings)

    def captions(self, game: Game) -> tuple[str, ...]:
        return self.caption, "play_secretly" if self.sealed else "play_card"

    def chosen(self, change: Change, subject: Player, targets: Targets) -> None:
        change.emit(Announced("card_drawn", subject.id, terms=(f"mafia.phase.{self.caption}",)))
        if targets or not self.asks_drawer(change.game, subject):
            self.close_day(change, self.play(change, subject, targets))
        else:
            change.emit(Announced("card_lapsed"))
            self.close_day(change, subject.id)

    def play(self, change: Change, drawer: Player, targets: Targets) -> int | None:
        """Returns who leaves."""
        return drawer.id

    def close_day(self, change: Change, leaver: int | None) -> None:
        end_day(change, DayEnd.NOBODY if leaver is None else DayEnd.LYNCH, leaver)


def marking(name: str, purpose: Purpose, trait: Trait) -> Ability:
    return subjects_move(name, purpose, NOT_THE_SUBJECT).but(gives=(trait,))


@dataclass(frozen=True, kw_only=True)
class MarkingCard(MoveCard):
    """Leaves its ability's trait on the players named."""

    lasts: ClassVar[int] = UNTIL_TOMORROW_NIGHT

    def play(self, change: Change, drawer: Player, targets: Targets) -> int | None:
        named = tuple(map(int, targets))
        for player in named:
            give(change, player, self.abilities[0].gives[0], lasts=self.lasts)
        if not self.sealed:
            change.emit(Announced("card_played", drawer.id, others=named))
        return drawer.id


def _face_down(game: Game) -> list[str]:
    """Cards keep their places, so that the proof shows what each pick had to give."""
    places = ascii_lowercase[: len(recall(game, "deck"))]
    return [place for place in places if place not in recall(game, "drawn")]


DRAW_CARD = subjects_move("card", Purpose.HELP, Names("mafia.face_down.{}", _face_down))


@dataclass(frozen=True, kw_only=True)
class LastMove(OneChoice):
    """The pick of a face-down card. If time runs out, it is the first that is left."""

    cards: tuple[MoveCard, ...] = ()
    length: int = 30

    id = "last_move"
    abilities = rulings = (DRAW_CARD,)

    def options(self) -> tuple[Option, ...]:
        return (Option.CARDS,) if self.cards else ()

    def leads_to(self) -> tuple[PhaseRules, ...]:
        return self.cards

    def lay_out(self, game: Game) -> None:
        if self.cards and game.rules[Option.CARDS] and not recall(game, "deck"):
            deck = [card.id for card in self.cards if game.rules.way.moderated or not card.needs_moderator]
            remember(game, "deck", *shuffle(game, "cards", deck))

    def chosen(self, change: Change, subject: Player, targets: Targets) -> None:
        game = change.game
        place = str(targets[0]) if targets else _face_down(game)[0]
        remember(game, "drawn", *recall(game, "drawn"), place)
        drawn = recall(game, "deck")[ascii_lowercase.index(place)]
        card = next(card for card in self.cards if card.id == drawn)
        if card.asks_drawer(game, subject):
            push(game, AgendaItem(card.id, subject.id))
        else:
            card.chosen(change, subject, ())


def vote_out(change: Change, player: int | None) -> None:
    """Ends the day with this player's leaving, unless their role or a card has something to say first."""
    game = change.game
    if player is None:
        end_day(change, DayEnd.NOBODY)
        return
    for trait, _ in traits(game, game[player]):
        if trait.survives_vote:
            trait.survives_vote(change, game[player])
            end_day(change, DayEnd.NOBODY)
            return
    if isinstance(last_move := scenario_of(game).phase.get(LastMove.id), LastMove):
        last_move.lay_out(game)
    if _face_down(game):
        push(game, AgendaItem(LastMove.id, player))
    else:
        end_day(change, DayEnd.LYNCH, player)
