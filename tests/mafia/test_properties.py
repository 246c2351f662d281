"""What holds for random set-ups under random play."""

import random
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from bot import mafia as m
from bot.mafia.events import Crowd
from bot.mafia.options import Mode
from bot.mafia.roles import ROLES, Role, Side, Verb
from bot.mafia.state import PhaseKind
from tests.mafia.scenes import Lobby

GAME = TypeAdapter(m.Game)
MAX_STEPS = 3000


def random_table(rng, modes=(Mode.GROUP, Mode.PRIVATE, Mode.TABLE), computers=True):
    while True:
        options = {option: rng.choice(spec.values) for option, spec in m.OPTIONS.items()}
        options[m.Option.SCENARIO] = rng.choice(["classic", "town", "town", "town"])
        mode = rng.choice(modes)
        table = Lobby(rng.randint(4, 12), mode, rng.random(), **options)
        if computers and mode is not Mode.TABLE:
            table.do(m.SetComputers(1, rng.choice([0, 0, 3])))
        editable = m.setup(table.game).roles
        roles = rng.choices(editable, k=rng.randint(1, len(table.game.players)))
        roles = [role for nth, role in enumerate(roles) if not (ROLES[role].unique and role in roles[:nth])]
        town = table.game.rules.scenario is m.Scenario.TOWN
        attributes = tuple(attribute for attribute in m.Attribute if town and rng.random() < 0.5)
        table.game.lineup = m.Lineup(tuple(roles), attributes)
        if m.setup(table.game).fault is None:
            table.do(m.Start(1))
            return table


def random_command(table, rng):
    """Mostly a listed choice; now and then anything else that a running game takes, or the clock."""
    game = table.game
    player, other = rng.choice(game.players).id, rng.choice(game.living).id
    luck = rng.random()
    if luck < 0.02:
        rare = [m.Leave(player), m.Away(player), m.Back(player), m.Validate(player, other), m.Wish(player)]
        return rng.choice([*rare, m.Extend(game.host), m.Grace(table.now + 60), m.Timeout()])
    if game.mode is Mode.TABLE and luck < 0.2:
        return rng.choice([m.Proceed(), m.Accuse(other), m.RecordVerdict(luck < 0.1), m.Lynch(other)])
    offered = m.choices(game, player) if player > 0 else ()
    if offered and luck > 0.06:
        popular = [
            choice for choice in offered if choice.target == game.living[0].id or choice.verb is Verb.GUILTY
        ]
        return m.Act(player, rng.choice(popular if popular and luck > 0.7 else offered))
    if game.mode is Mode.TABLE or luck > 0.06:
        return m.Touch()
    if game.phase.overdue:
        return m.Timeout()
    table.now = max(table.now, m.next_due(game))
    return m.due(game, table.now)


def steps(number):
    """Plays a random game to its end, and yields each (before, command, now, after, events)."""
    rng = random.Random(number)
    table = random_table(rng)
    for _ in range(MAX_STEPS):
        before, command = table.game, random_command(table, rng)
        try:
            events = table.do(command)
        except m.Refused:
            assert not isinstance(command, m.Act | m.Tick)
            continue
        yield before, command, table.now, table.game, events
        if table.game.over:
            return
    pytest.fail(f"game {number} did not end")


def test_every_game_ends_and_its_proof_repeats_its_rolls():
    winners = set()
    for number in range(120):
        *_, (_, _, _, game, events) = steps(number)
        assert sum(isinstance(event, m.Ended | m.Closed) for event in events) == 1
        assert m.next_due(game) is None
        if game.ending:
            winners.add(game.ending.winner)
            replay = m.replay_proof(game.ending.proof)
            assert replay.commitment == game.commitment
            assert [(p.dealt, p.attributes) for p in replay.players] == [
                (p.dealt, p.attributes) for p in game.players
            ]
            assert [(t.face, t.picked) for t in replay.ties] == [
                (t.face, t.picked and game.seat(t.picked)) for t in game.ties
            ]
    assert winners == set(m.Winner)


@pytest.mark.parametrize("number", range(15))
def test_saving_and_loading_changes_nothing_and_a_step_leaves_its_input_alone(number):
    saved = None
    for before, command, now, after, events in steps(number):
        assert saved in (None, GAME.dump_json(before))
        loaded = GAME.validate_json(GAME.dump_json(before))
        assert m.step(loaded, command, now) == (after, events)
        saved = GAME.dump_json(after)


@pytest.mark.parametrize("number", range(10))
def test_a_choice_is_accepted_exactly_when_it_is_listed(number):
    rng = random.Random(number)
    for _, _, now, game, _ in steps(number):
        player = rng.choice(game.players)
        verb = rng.choice([*Verb, *[player.spec.verb or Verb.KILL, Verb.NOMINATE, Verb.VOTE] * 8])
        choice = m.Choice(verb, rng.choice([None, 99, *(other.id for other in game.players)]))
        try:
            m.step(game, m.Act(player.id, choice), now)
        except m.Refused:
            assert choice not in m.choices(game, player.id)
        else:
            assert choice in m.choices(game, player.id)


PUBLIC = (
    m.Departed | m.HostChanged | m.WentAway | m.CameBack | m.MotionBacked | m.PhaseBegan | m.LastCall
    | m.Extended | m.Overdue | m.MayorRevealed | m.VerdictReached | m.Dusk | m.Dawn | m.WishGranted
    | m.Ended | m.Closed
)  # fmt: skip


def may_hear(game, listener, event):
    """The rules of secrecy, written apart from the audiences that they check."""
    match event:
        case m.Chose(player, m.Choice(Verb.KILL)):
            return listener.spec.side is Side.MAFIA and listener.alive
        case m.Chose(player, choice):
            return listener.id == player or choice.verb in {
                *("vote", "nominate", "skip", "rest", "guilty", "innocent", "abstain")
            }
        case (
            m.Found(player) | m.Notified(player) | m.Captured(player) | m.RoleChanged(player) | m.Died(player)
        ):
            return listener.id == player
        case m.Recruited():
            return listener.spec.side is Side.CULT
        case m.TieBroken(tie):
            return not tie.at_night
        case m.Dawn(deaths=deaths) | m.Dusk(deaths=deaths) | m.Departed(deaths=deaths):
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
            assert all(may_hear(game, game[each], event) for each in m.recipients(game, event.audience)), (
                event
            )
        quiet_night = isinstance(command, m.Act) and before.phase == game.phase and not game.phase.is_day
        if quiet_night:
            assert all(event.audience is not Crowd.EVERYONE for event in events)
        if not events or game.over:
            continue
        other = with_other_secrets(game)
        assert m.public_view(other) == m.public_view(game)
        assert all(m.should_delete(other, p.id) == m.should_delete(game, p.id) for p in game.players)
        if before.phase != game.phase:
            assert_seats_know_only_their_own(game)


def assert_seats_know_only_their_own(game):
    for player in game.players:
        view = m.seat_view(game, player.id)
        team = player.spec.side in (Side.MAFIA, Side.CULT)
        for mate in view.card.mates:
            lodge = {player.role, game[mate.player].role} <= {Role.MASON, Role.INFILTRATOR}
            assert (lodge and mate.role is Role.MASON) or (
                team and game[mate.player].spec.side is player.spec.side
            )
        if not view.card.mates and not game.warrants:
            bare = replace(view, card=replace(view.card, mates=()), family_tally=())
            elsewhere = m.seat_view(with_other_secrets(game, keep=[player.id]), player.id)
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
                m.Act(player.id, m.Choice(verb, rng.choice(targets)))
                for player in evening.living
                for verb, targets in m.seat_view(evening, player.id).offers.items()
                if verb is not Verb.SLEEP
            ]
            mornings = [play_night(evening, rng.sample(acts, len(acts))) for _ in range(4)]
            assert all(morning == mornings[0] for morning in mornings)
            table.game, table.now = mornings[0][0], evening.phase.deadline
            continue
        for player in table.game.living:
            captures = [choice for choice in m.choices(table.game, player.id) if choice.verb is Verb.JAIL]
            if captures:
                table.do(m.Act(player.id, rng.choice(captures)))
        table.do(m.Touch())
        table.expire()


def play_night(evening, acts):
    """The morning and its news. A prisoner whose choice is refused sleeps, and later tries again."""
    # Nobody is idle, and the acts arrive at the last moment, so that no order ends the night sooner.
    game = replace(evening, players=tuple(replace(player, missed=0) for player in evening.players))
    now, events = evening.phase.deadline, []
    for command in (*acts, *acts, m.Timeout()):
        if game.phase.kind is PhaseKind.NIGHT and not (
            isinstance(command, m.Act) and command.choice in m.chosen(game, command.player)
        ):
            try:
                game, events = m.step(game, command, now)
            except m.Refused as refusal:
                assert refusal.reason is m.Reason.JAILED
                game, events = m.step(game, m.Act(command.player, m.Choice(Verb.SLEEP)), now)
    dawn = next(nth for nth, event in enumerate(events) if isinstance(event, m.Dawn))
    return game, events[dawn:]
