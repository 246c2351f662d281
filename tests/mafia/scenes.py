"""A game with chosen roles, and short words for playing it, so that a test reads like its rule."""

import hashlib
from contextlib import contextmanager
from dataclasses import replace

import pytest

from bot.mafia.commands import Act, Join, Lynch, Proceed, Start
from bot.mafia.engine import new_game, step
from bot.mafia.events import Found, Notified
from bot.mafia.offers import choices, chosen
from bot.mafia.options import Mode
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import ROLES, Attribute, Role, Verb
from bot.mafia.schedule import due, next_due
from bot.mafia.state import Choice, Lineup, PhaseKind, Player
from bot.mafia.views import recipients, seat_view


def seed(number=0):
    return hashlib.sha256(str(number).encode()).digest()


@contextmanager
def refused(reason):
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.reason is Reason(reason)


class Lobby:
    """Options are keywords: `show_mafia=1`. People are numbered from 1."""

    def __init__(self, people=0, mode=Mode.GROUP, number=0, lineup=None, **options):
        self.now = 0.0
        self.game = new_game(seed(number), mode, options, self.now, lineup)
        self.events = []
        for player in range(1, people + 1):
            self.do(Join(player))

    def do(self, command):
        self.game, events = step(self.game, command, self.now)
        self.events += events
        return events

    def wait(self, seconds):
        end = self.now + seconds
        while (moment := next_due(self.game)) is not None and moment <= end:
            self.now = max(self.now, moment)
            self.do(due(self.game, self.now))
        self.now = end

    def expire(self):
        self.wait(self.game.phase.deadline - self.now)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def kind(self):
        return self.game.phase.kind


class Scene(Lobby):
    """Seats the named roles, then Citizens. `scene.doctor` is an id; so are `doctor2`, `citizen3`."""

    def __init__(self, roles, citizens=5, scenario="town", **options):
        cast = [*map(Role, roles.split()), *[Role.CITIZEN] * citizens]
        super().__init__(len(cast), lineup=Lineup(tuple(cast)), scenario=scenario, **options)
        self.do(Start(1, admin=True))
        self.events.clear()
        self.game.players = tuple(
            Player(seat, role, role, uses=ROLES[role].uses) for seat, role in enumerate(cast, 1)
        )
        for seat, role in enumerate(cast, 1):
            nth = cast[:seat].count(role)
            setattr(self, f"{role}{nth if nth > 1 else ''}", seat)

    def give(self, player, **changes):
        players = self.game.players
        self.game.players = tuple(replace(each, **changes) if each.id == player else each for each in players)

    def love(self, one, other):
        self.give(one, lover=other, attributes=(Attribute.LOVERS,))
        self.give(other, lover=one, attributes=(Attribute.LOVERS,))

    def act(self, player, verb, target=None):
        return self.do(Act(player, Choice(Verb(verb), target)))

    def night(self, kill=None, **targets):
        """Plays to the next dawn: `night(kill=3, doctor=3)`. Everyone else sleeps."""
        self.skip_day()
        self.events.clear()
        for name, target in targets.items():
            player = getattr(self, name)
            self.act(player, self.game[player].spec.verb, target)
        for player in self.game.living:
            if self.kind is PhaseKind.NIGHT and Choice(Verb.KILL, kill) in choices(self.game, player.id):
                self.act(player.id, "kill", kill)
        if self.kind is PhaseKind.NIGHT:
            self.do(Proceed()) if self.game.mode is Mode.TABLE else self._let_the_rest_sleep()
        return self

    def _let_the_rest_sleep(self):
        for player in self.game.living:
            made = {choice.verb for choice in chosen(self.game, player.id)}
            for verb in seat_view(self.game, player.id).offers:
                wanted = verb not in made and (verb is not Verb.SLEEP or not made)
                if self.kind is PhaseKind.NIGHT and wanted:
                    self.act(player.id, verb)
                    made.add(verb)
        assert self.kind is not PhaseKind.NIGHT

    def skip_day(self):
        if self.game.phase.is_day and self.game.mode is Mode.TABLE:
            self.do(Lynch(None))
        self.everyone("skip" if self.kind is PhaseKind.NOMINATION else "vote")

    def everyone(self, verb, target=None):
        """All who can make this choice do, until the phase changes."""
        serial = self.game.phase.serial
        for player in self.game.living:
            if self.game.phase.serial == serial and Choice(Verb(verb), target) in choices(
                self.game, player.id
            ):
                self.act(player.id, verb, target)

    def accuse(self, target):
        self.everyone("nominate", target)
        self.act(target, "rest")

    def lynch(self, target):
        if self.kind is PhaseKind.NIGHT:
            self.night()
        if self.kind is PhaseKind.NOMINATION:
            self.accuse(target)
            self.everyone("guilty")
        else:
            self.act(target, "vote")
            self.everyone("vote", target)

    @property
    def dead(self):
        return {player.id for player in self.game.players if not player.alive}

    @property
    def winner(self):
        return self.game.ending and self.game.ending.winner

    def card(self, player):
        return seat_view(self.game, player).card

    def found(self, player):
        """What the player was told last night, if anything."""
        return next((event.finding for event in self.seen(Found) if event.player == player), None)

    def notices(self, player):
        return [event.notice for event in self.seen(Notified) if event.player == player]

    def heard_by(self, player):
        return [event for event in self.events if player in recipients(self.game, event.audience)]
