"""What holds for random set-ups under random play."""

import random
from dataclasses import replace

import pytest
from msgspec import json

from bot.hosting.saving import to_json
from bot.mafia.commands import (
    Accuse,
    Act,
    Away,
    Back,
    Extend,
    Grace,
    Leave,
    Lynch,
    Proceed,
    RecordVerdict,
    SetComputers,
    Start,
    Tick,
    Timeout,
    Touch,
    Validate,
    Wish,
)
from bot.mafia.engine import step
from bot.mafia.events import (
    CameBack,
    Captured,
    Chose,
    Closed,
    Crowd,
    Dawn,
    Departed,
    Died,
    Dusk,
    Ended,
    Extended,
    Found,
    HostChanged,
    LastCall,
    MayorRevealed,
    MotionBacked,
    Notified,
    Overdue,
    PhaseBegan,
    Recruited,
    RoleChanged,
    TieBroken,
    VerdictReached,
    WentAway,
    WishGranted,
)
from bot.mafia.offers import choices, chosen
from bot.mafia.options import OPTIONS, Mode, Option, Scenario
from bot.mafia.proof import replay_proof
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import ROLES, Attribute, Role, Side, Verb, Winner
from bot.mafia.schedule import due, next_due
from bot.mafia.setups import setup
from bot.mafia.speech import should_delete
from bot.mafia.state import Choice, Game, Lineup, PhaseKind
from bot.mafia.views import public_view, recipients, seat_view
from tests.mafia.scenes import Lobby

MAX_STEPS = 3000


def random_table(rng, modes=(Mode.GROUP, Mode.PRIVATE, Mode.TABLE), computers=True):
    while True:
        options = {option: rng.choice(spec.values) for option, spec in OPTIONS.items()}
        options[Option.SCENARIO] = rng.choice(["classic", "town", "town", "town"])
        mode = rng.choice(modes)
        table = Lobby(rng.randint(4, 12), mode, rng.random(), **options)
        if computers and mode is not Mode.TABLE:
            table.do(SetComputers(1, rng.choice([0, 0, 3])))
        editable = setup(table.game).roles
        roles = rng.choices(editable, k=rng.randint(1, len(table.game.players)))
        roles = [role for nth, role in enumerate(roles) if not (ROLES[role].unique and role in roles[:nth])]
        town = table.game.rules.scenario is Scenario.TOWN
        attributes = tuple(attribute for attribute in Attribute if town and rng.random() < 0.5)
        table.game.lineup = Lineup(tuple(roles), attributes)
        if setup(table.game).fault is None:
            table.do(Start(1))
            return table


def random_command(table, rng):
    """Mostly a listed choice; now and then anything else that a running game takes, or the clock."""
    game = table.game
    player, other = rng.choice(game.players).id, rng.choice(game.living).id
    luck = rng.random()
    if luck < 0.02:
        rare = [Leave(player), Away(player), Back(player), Validate(player, other), Wish(player)]
        return rng.choice([*rare, Extend(game.host), Grace(table.now + 60), Timeout()])
    if game.mode is Mode.TABLE and luck < 0.2:
        return rng.choice([Proceed(), Accuse(other), RecordVerdict(luck < 0.1), Lynch(other)])
    offered = choices(game, player) if player > 0 else ()
    if offered and luck > 0.06:
        popular = [
            choice for choice in offered if choice.target == game.living[0].id or choice.verb is Verb.GUILTY
        ]
        return Act(player, rng.choice(popular if popular and luck > 0.7 else offered))
    if game.mode is Mode.TABLE or luck > 0.06:
        return Touch()
    if game.phase.overdue:
        return Timeout()
    table.now = max(table.now, next_due(game))
    return due(game, table.now)


def steps(number):
    """Plays a random game to its end, and yields each (before, command, now, after, events)."""
    rng = random.Random(number)
    table = random_table(rng)
    for _ in range(MAX_STEPS):
        before, command = table.game, random_command(table, rng)
        try:
            events = table.do(command)
        except Refused:
            assert not isinstance(command, Act | Tick)
            continue
        yield before, command, table.now, table.game, events
        if table.game.over:
            return
    pytest.fail(f"game {number} did not end")


def test_every_game_ends_and_its_proof_repeats_its_rolls():
    winners = set()
    for number in range(120):
        *_, (_, _, _, game, events) = steps(number)
        assert sum(isinstance(event, Ended | Closed) for event in events) == 1
        assert next_due(game) is None
        if game.ending:
            winners.add(game.ending.winner)
            replay = replay_proof(game.ending.proof)
            assert replay.commitment == game.commitment
            assert [(p.dealt, p.attributes) for p in replay.players] == [
                (p.dealt, p.attributes) for p in game.players
            ]
            assert [(t.face, t.picked) for t in replay.ties] == [
                (t.face, t.picked and game.seat(t.picked)) for t in game.ties
            ]
    assert winners == set(Winner)


@pytest.mark.parametrize("number", range(15))
def test_saving_and_loading_changes_nothing_and_a_step_leaves_its_input_alone(number):
    saved = None
    for before, command, now, after, events in steps(number):
        assert saved in (None, to_json(before))
        loaded = json.decode(to_json(before), type=Game)
        assert step(loaded, command, now) == (after, events)
        saved = to_json(after)


@pytest.mark.parametrize("number", range(10))
def test_a_choice_is_accepted_exactly_when_it_is_listed(number):
    rng = random.Random(number)
    for _, _, now, game, _ in steps(number):
        player = rng.choice(game.players)
        verb = rng.choice([*Verb, *[player.spec.verb or Verb.KILL, Verb.NOMINATE, Verb.VOTE] * 8])
        choice = Choice(verb, rng.choice([None, 99, *(other.id for other in game.players)]))
        try:
            step(game, Act(player.id, choice), now)
        except Refused:
            assert choice not in choices(game, player.id)
        else:
            assert choice in choices(game, player.id)


PUBLIC = (
    Departed | HostChanged | WentAway | CameBack | MotionBacked | PhaseBegan | LastCall
    | Extended | Overdue | MayorRevealed | VerdictReached | Dusk | Dawn | WishGranted
    | Ended | Closed
)  # fmt: skip


def may_hear(game, listener, event):
    """The rules of secrecy, written apart from the audiences that they check."""
    match event:
        case Chose(player, Choice(Verb.KILL)):
            return listener.spec.side is Side.MAFIA and listener.alive
        case Chose(player, choice):
            return listener.id == player or choice.verb in {
                *("vote", "nominate", "skip", "rest", "guilty", "innocent", "abstain")
            }
        case Found(player) | Notified(player) | Captured(player) | RoleChanged(player) | Died(player):
            return listener.id == player
        case Recruited():
            return listener.spec.side is Side.CULT
        case TieBroken(tie):
            return not tie.at_night
        case Dawn(deaths=deaths) | Dusk(deaths=deaths) | Departed(deaths=deaths):
            return game.rules.reveal or all(death.role is None for death in deaths)
    return isinstance(event, PUBLIC)


def with_other_secrets(game, keep=None):
    """The same game to anyone who knows only the public facts and the seats in `keep`."""
    hidden = [p for p in game.players if p.id not in (keep or ()) and (p.alive or not game.rules.reveal)]
    swapped = {
        p.id: replace(
            p, role=q.role, dealt=q.dealt, uses=q.uses, findings=(), lover=None, missed=2 - p.missed
        )
        for p, q in zip(hidden, hidden[1:] + hidden[:1], strict=True)
    }
    other = replace(game, players=tuple(swapped.get(p.id, p) for p in game.players), nights=(), ties=())
    if keep is None:
        other.warrants, other.answers = {}, game.answers if game.phase.is_day else {}
    return other


@pytest.mark.parametrize("number", range(200, 225))
def test_no_secret_reaches_the_wrong_audience(number):
    for before, command, _, game, events in steps(number):
        for event in events:
            assert all(may_hear(game, game[each], event) for each in recipients(game, event.audience)), event
        quiet_night = isinstance(command, Act) and before.phase == game.phase and not game.phase.is_day
        if quiet_night:
            assert all(event.audience is not Crowd.EVERYONE for event in events)
        if not events or game.over:
            continue
        other = with_other_secrets(game)
        assert public_view(other) == public_view(game)
        assert all(should_delete(other, p.id) == should_delete(game, p.id) for p in game.players)
        if before.phase != game.phase:
            assert_seats_know_only_their_own(game)


def assert_seats_know_only_their_own(game):
    for player in game.players:
        view = seat_view(game, player.id)
        team = player.spec.side in (Side.MAFIA, Side.CULT)
        for mate in view.card.mates:
            lodge = {player.role, game[mate.player].role} <= {Role.MASON, Role.INFILTRATOR}
            assert (lodge and mate.role is Role.MASON) or (
                team and game[mate.player].spec.side is player.spec.side
            )
        if not view.card.mates and not game.warrants:
            bare = replace(view, card=replace(view.card, mates=()), family_tally=())
            elsewhere = seat_view(with_other_secrets(game, keep=[player.id]), player.id)
            assert replace(elsewhere, card=replace(elsewhere.card, mates=()), family_tally=()) == bare


@pytest.mark.parametrize("number", range(40))
def test_the_order_in_which_night_choices_arrive_changes_nothing(number):
    rng = random.Random(number)
    table = random_table(rng, [Mode.GROUP], computers=False)
    table.game.rules = replace(table.game.rules, fast_night=False, auto_timeout=True)
    while not table.game.over:
        if table.kind is PhaseKind.NIGHT:
            evening = table.game
            acts = [
                Act(player.id, Choice(verb, rng.choice(targets)))
                for player in evening.living
                for verb, targets in seat_view(evening, player.id).offers.items()
                if verb is not Verb.SLEEP
            ]
            mornings = [play_night(evening, rng.sample(acts, len(acts))) for _ in range(4)]
            assert all(morning == mornings[0] for morning in mornings)
            table.game, table.now = mornings[0][0], evening.phase.deadline
            continue
        for player in table.game.living:
            captures = [choice for choice in choices(table.game, player.id) if choice.verb is Verb.JAIL]
            if captures:
                table.do(Act(player.id, rng.choice(captures)))
        table.do(Touch())
        table.expire()


def play_night(evening, acts):
    """The morning and its news. A prisoner whose choice is refused sleeps, and later tries again."""
    # Nobody is idle, and the acts arrive at the last moment, so that no order ends the night sooner.
    game = replace(evening, players=tuple(replace(player, missed=0) for player in evening.players))
    now, events = evening.phase.deadline, []
    for command in (*acts, *acts, Timeout()):
        if game.phase.kind is PhaseKind.NIGHT and not (
            isinstance(command, Act) and command.choice in chosen(game, command.player)
        ):
            try:
                game, events = step(game, command, now)
            except Refused as refusal:
                assert refusal.reason is Reason.JAILED
                game, events = step(game, Act(command.player, Choice(Verb.SLEEP)), now)
    dawn = next(nth for nth, event in enumerate(events) if isinstance(event, Dawn))
    return game, events[dawn:]
