"""Random set-ups of any scenario, under random play."""

import random

import pytest
from msgspec.structs import replace

from bot.mafia import SCENARIOS
from bot.mafia.engine.offers import choices
from bot.mafia.engine.rules import option_values
from bot.mafia.engine.views import public_view
from bot.mafia.model.commands import (
    Act,
    Away,
    Back,
    ComputerMoves,
    Decide,
    Extend,
    Grace,
    Leave,
    Proceed,
    SetComputers,
    Start,
    Tick,
    Timeout,
    Touch,
    Validate,
    Wish,
)
from bot.mafia.model.options import Option
from bot.mafia.model.refusals import Refused
from bot.mafia.model.scenario import scenario_of
from bot.mafia.model.state import Lineup
from bot.mafia.model.ways import MAX_RELAYED_PEOPLE, Mode
from bot.mafia.session.setups import setup
from bot.mafia.session.timers import next_due
from bot.players import next_command
from tests.mafia.added.scenario import DEPOT
from tests.mafia.scenes import Lobby

MAX_STEPS = 6000

each_scenario = pytest.mark.parametrize("scenario", [*SCENARIOS, DEPOT.id])
"""All that are registered, and the one that the tests add. Use it with the `depot` fixture."""


def random_table(rng, scenario, modes=(Mode.GROUP, Mode.PRIVATE, Mode.TABLE), computers=True, **fixed):
    declared = SCENARIOS[scenario]
    while True:
        options = {option: rng.choice(option_values(option)) for option in Option}
        options |= {Option.SCENARIO: scenario} | fixed
        mode, size = (
            rng.choice(modes),
            rng.choice([size for size in declared.sizes[:9] if size <= MAX_RELAYED_PEOPLE]),
        )
        seated = rng.choice([0, 0, 3]) if computers and mode is not Mode.TABLE else 0
        roles = rng.choices(declared.roles[1:], k=rng.randint(1, size))
        roles = [role.id for nth, role in enumerate(roles) if not (role.unique and role in roles[:nth])]
        attributes = tuple(each.trait.id for each in declared.attributes if rng.random() < 0.5)
        lineup = Lineup(tuple(roles) if rng.random() < 0.8 else None, attributes)
        table = Lobby(size - seated, mode, rng.random(), lineup, **options)
        if seated:
            table.do(SetComputers(1, seated))
        if setup(table.game).fault is None:
            table.do(Start(1))
            return table


def random_command(table, rng):
    """Mostly a listed choice; now and then anything else that a running game takes, or the clock."""
    game, moderated = table.game, table.game.rules.way.moderated
    player, other = rng.choice(game.players).id, rng.choice(game.living or game.players).id
    luck = rng.random()
    if luck < 0.02:
        rare = [Leave(player), Away(player), Back(player), Validate(player, other), Wish(player)]
        return rng.choice([*rare, Extend(game.host), Grace(table.now + 60), Timeout()])
    if moderated and luck < 0.2:
        rulings = [Decide(each) for offer in public_view(game).ballots for each in offer.choices()]
        return rng.choice(rulings or [Proceed()])
    offered = choices(game, player) if player > 0 else ()
    if offered and luck > 0.06:
        first = game.living[0].id if game.living else None
        popular = [each for each in offered if each.player == first or each.ability == "guilty"]
        return Act(player, rng.choice(popular if popular and luck > 0.7 else offered))
    if moderated or luck > 0.06:
        return Touch()
    if game.phase.overdue:
        return Timeout()
    table.now = max(table.now, next_due(game))
    return next_command(game, table.now)


def with_other_secrets(game, keep=None):
    """The same game to anyone who knows only the public facts and the seats in `keep`."""
    reveal, trait = game.rules[Option.REVEAL], scenario_of(game).trait
    hidden = [p for p in game.players if p.id not in (keep or ()) and (p.alive or not reveal)]

    def disguised(p, q):
        # A vote's weight shows in the tally.
        seen = tuple(each for each in p.statuses if trait[each.trait].mark or trait[each.trait].votes > 1)
        return replace(
            p, role=q.role, dealt=q.dealt, uses=q.uses, findings=(), statuses=seen, missed=2 - p.missed
        )

    swapped = {p.id: disguised(p, q) for p, q in zip(hidden, hidden[1:] + hidden[:1], strict=True)}

    def is_known(deed):
        """Whoever takes over a unique role also takes over the limits that its past choices set."""
        heirs = (game[player].role for player in keep or ())
        return deed.actor in (keep or ()) or (scenario_of(game).role[deed.role].unique and deed.role in heirs)

    nights = tuple(
        replace(night, deeds=tuple(filter(is_known, night.deeds)), ties=()) for night in game.nights
    )
    other = replace(game, players=tuple(swapped.get(p.id, p) for p in game.players), nights=nights, rolls=())
    if keep is None and not game.phase.is_day:
        other.answers = {}
    other.plans = {player: plan for player, plan in game.plans.items() if player in (keep or ())}
    return other


def steps(number, scenario, **table_details):
    """Plays a random game to its end, and yields each (before, command, now, after, events)."""
    rng = random.Random(number)
    table = random_table(rng, scenario, **table_details)
    command = None
    for _ in range(MAX_STEPS):
        before, previous, command = table.game, command, random_command(table, rng)
        if command == previous == Touch():
            continue
        try:
            events = table.do(command)
        except Refused:
            assert not isinstance(command, Act | Decide | Tick | ComputerMoves)
            continue
        yield before, command, table.now, table.game, events
        if table.game.over:
            return
    pytest.fail(f"game {number} did not end")
