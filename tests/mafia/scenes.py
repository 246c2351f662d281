"""A game with chosen roles, and short words for playing it, so that a test reads like its rule."""

import hashlib
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from bot.mafia import SCENARIOS
from bot.mafia.engine.deal import change_role
from bot.mafia.engine.offers import choices, chosen, open_abilities
from bot.mafia.engine.speech import recipients
from bot.mafia.engine.views import seat_view
from bot.mafia.model.change import Change
from bot.mafia.model.commands import Act, Decide, Join, Proceed, Start
from bot.mafia.model.events import Found, Notified
from bot.mafia.model.refusals import Refused
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Choice, Lineup, Player, Status
from bot.mafia.model.ways import Mode
from bot.mafia.session.timers import next_due
from bot.mafia.stepping import new_game, step
from bot.players import next_command

TOWN = SCENARIOS["town"]


def choice(ability, *targets):
    return Choice(ability, tuple(target for target in targets if target is not None))


def seed(number=0):
    return hashlib.sha256(str(number).encode()).digest()


@contextmanager
def refused(reason):
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.reason == reason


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
            self.do(next_command(self.game, self.now))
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
        cast = [*roles.split(), *["citizen"] * citizens]
        super().__init__(len(cast), lineup=Lineup(tuple(cast)), scenario=scenario, **options)
        self.do(Start(1, admin=True))
        self.events.clear()
        self.game.players = tuple(Player(seat, role, role) for seat, role in enumerate(cast, 1))
        for seat, role in enumerate(cast, 1):
            change_role(Change(self.game, 0), seat, role)
            nth = cast[:seat].count(role)
            setattr(self, f"{role}{nth if nth > 1 else ''}", seat)

    def give(self, player, **changes):
        players = self.game.players
        self.game.players = tuple(replace(each, **changes) if each.id == player else each for each in players)

    def attribute(self, player, name, other=None):
        held = self.game[player]
        self.give(player, attributes=(name,), statuses=(Status(name, other), *held.statuses))

    def love(self, one, other):
        self.attribute(one, "lovers", other)
        self.attribute(other, "lovers", one)

    def aim(self, executioner, target):
        self.give(executioner, statuses=(Status("target", target),))

    def act(self, player, ability, *targets):
        return self.do(Act(player, choice(ability, *targets)))

    def decide(self, ability, *targets):
        return self.do(Decide(choice(ability, *targets)))

    def night(self, kill=None, **targets):
        """Plays to the next dawn: `night(kill=3, doctor=3)`. Everyone else sleeps."""
        self.skip_day()
        self.events.clear()
        for name, target in targets.items():
            player = getattr(self, name)
            self.act(player, role_of(self.game, self.game[player]).abilities[0].id, target)
        for player in self.game.living:
            if self.kind == "night" and choice("kill", kill) in choices(self.game, player.id):
                self.act(player.id, "kill", kill)
        if self.kind == "night":
            self.do(Proceed()) if self.game.rules.way.moderated else self._let_the_rest_sleep()
        return self

    def _let_the_rest_sleep(self):
        for player in self.game.living:
            declared = scenario_of(self.game).ability
            made = {declared[each.ability].group for each in chosen(self.game, player.id)}
            for ability in open_abilities(self.game, player):
                wanted = ability.group not in made and (ability.id != "sleep" or not made)
                if self.kind == "night" and wanted:
                    self.act(player.id, ability.id)
                    made.add(ability.group)
        assert self.kind != "night"

    def skip_day(self):
        if self.game.phase.is_day and self.game.rules.way.moderated:
            self.decide("skip")
        self.everyone("skip" if self.kind == "nomination" else "vote")

    def everyone(self, verb, target=None):
        """All who can make this choice do, until the phase changes."""
        serial = self.game.phase.serial
        for player in self.game.living:
            if self.game.phase.serial == serial and choice(verb, target) in choices(self.game, player.id):
                self.act(player.id, verb, target)

    def accuse(self, target):
        self.everyone("nominate", target)
        self.act(target, "rest")

    def lynch(self, target):
        if self.kind == "night":
            self.night()
        if self.kind == "nomination":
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
        return [
            event.notice.id for event in self.seen(Notified) if event.player == player and not event.about
        ]

    def heard_by(self, player):
        return [event for event in self.events if player in recipients(self.game, event.audience)]
