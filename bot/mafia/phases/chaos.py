"""Chaos: the last three talk, name in secret whom they trust, and a handshake decides the game."""

from dataclasses import dataclass

from bot.mafia.engine.agenda import push
from bot.mafia.engine.ending import declare
from bot.mafia.engine.tally import leaders
from bot.mafia.model.abilities import ANOTHER, Ability, Purpose, When
from bot.mafia.model.change import Change
from bot.mafia.model.events import Announced
from bot.mafia.model.facts import Count, Poll
from bot.mafia.model.phases import PhaseRules
from bot.mafia.model.scenario import role_of
from bot.mafia.model.state import AgendaItem, Choice, Game, Player
from bot.mafia.phases.defence_vote import Round, settle_tie
from bot.mafia.phases.one_choice import NOT_THE_SUBJECT, OneChoice, Targets, subjects_move
from bot.mafia.phases.speeches import FreeTalk

_PLAYERS = 3

TRUST = Ability("trust", Purpose.HELP, (ANOTHER,), When.BALLOT, nobody=None)


@dataclass(frozen=True, kw_only=True)
class Handshake(OneChoice):
    length: int = 60

    id = "handshake"
    abilities = rulings = (subjects_move("shake", Purpose.HELP, NOT_THE_SUBJECT),)

    def chosen(self, change: Change, subject: Player, targets: Targets) -> None:
        game = change.game
        others = targets or [player.id for player in game.living if player.id != subject.id]
        partner = game[settle_tie(change, list(map(int, others))) or subject.id]
        change.emit(Announced("handshake", subject.id, others=(partner.id,)))
        sides = {role_of(game, player).faction.id for player in (subject, partner)}
        declare(change, "mafia" if "mafia" in sides else "town")


@dataclass(frozen=True, kw_only=True)
class Trust(Round):
    sealed: bool = True

    id = "trust"
    abilities = (TRUST,)

    def poll(self, game: Game) -> Poll:
        choices = tuple(Choice(TRUST.id, (player.id,)) for player in game.living)
        return Poll(choices, _PLAYERS)

    def counted(self, change: Change, tally: tuple[Count, ...]) -> None:
        level = [choice.player for choice in leaders(tally)] or [player.id for player in change.game.living]
        push(change.game, AgendaItem(Handshake.id, settle_tie(change, level)))


@dataclass(frozen=True, kw_only=True)
class Chaos(FreeTalk):
    """List it among a scenario's interruptions."""

    length: int = 180

    id = "chaos"
    before_vote = False

    def leads_to(self) -> tuple[PhaseRules, ...]:
        return Trust(), Handshake()

    def takes_over(self, game: Game) -> bool:
        return len(game.living) == _PLAYERS

    def seconds(self, game: Game) -> float:
        return self.length

    def enter(self, change: Change) -> None:
        push(change.game, AgendaItem(Trust.id))
