"""Quantum Mafia: its rules one by one, and whole games beside a plain list of every world."""

import random
from itertools import permutations

import pytest

from bot.mafia.abilities.observe import worlds_of
from bot.mafia.engine.views import moderator_view, public_view, seat_view
from bot.mafia.formats.proof import replay_proof
from bot.mafia.model.commands import Act, Leave, SetOption, SetRole, Start
from bot.mafia.model.events import Dawn, Dusk, Found
from bot.mafia.model.ways import Mode
from tests.mafia.scenes import Lobby, choice, refused

PARTS = ("seer", "wolf", "second_wolf", "third_wolf")


class Table(Lobby):
    def __init__(self, size=6, **details):
        super().__init__(size, scenario="quantum", **details)
        self.do(Start(1, admin=True))

    def play(self, *acts):
        """One night or day, to its deadline. Each act is (player, ability, target)."""
        self.events.clear()
        serial = self.game.phase.serial
        for player, ability, target in acts:
            self.do(Act(player, choice(ability, target)))
        if self.game.phase.serial == serial:
            self.expire()

    def lynch(self, target):
        others = [each.id for each in self.game.living if each.id != target]
        self.play((target, "vote", None), *((voter, "vote", target) for voter in others))

    def chance(self, player):
        return seat_view(self.game, player).card.chance

    def offered(self, player):
        return [offer.ability.id for offer in seat_view(self.game, player).offers]

    @property
    def worlds(self):
        return worlds_of(self.game).left.bit_count()


@pytest.mark.parametrize(
    ("size", "wolves", "worlds"), [(6, 1, 30), (7, 2, 210), (11, 2, 990), (12, 3, 11_880), (15, 3, 32_760)]
)
def test_nobody_is_dealt_a_role_and_every_seating_is_a_world(size, wolves, worlds):
    table = Table(size)
    assert table.worlds == worlds
    assert public_view(table.game).setup.sides == {"village": size - wolves, "wolves": wolves}
    for player in table.game.players:
        assert player.role == "unobserved"
        assert table.chance(player.id).wolf * size == worlds * wolves
        assert table.offered(player.id) == ["inspect", "attack", "sleep"]


@pytest.mark.parametrize(("size", "reason"), [(5, "too_few_players"), (16, "full")])
def test_it_takes_six_to_fifteen(size, reason):
    with refused(reason):
        Table(size)


def test_its_roles_and_their_showing_cannot_be_changed_and_other_scenarios_keep_the_hosts_choice():
    lobby = Lobby(7, reveal=0)
    lobby.do(SetOption(1, "SCENARIO", "quantum"))
    assert lobby.game.rules["REVEAL"] == 1
    for command in (SetRole(1, "seer", 0), SetOption(1, "REVEAL", 0)):
        with refused("not_in_scenario"):
            lobby.do(command)
    lobby.do(SetOption(1, "SCENARIO", "town"))
    assert lobby.game.rules["REVEAL"] == 0


def test_an_inspection_keeps_the_worlds_that_agree_with_its_answer():
    answers = []
    for number in range(100):
        table = Table(number=number)
        table.play((1, "inspect", 2))
        answers.append(table.seen(Found)[0].finding.suspicious)
        assert table.worlds == (26 if answers[-1] else 29)
    assert 10 <= sum(answers) <= 30  # one of the five worlds in which the first is the seer


def test_an_attack_kills_in_the_worlds_where_its_maker_leads_the_wolves():
    table = Table()
    table.play((1, "attack", 2))
    assert (table.worlds, table.chance(2).dead) == (30, 5)
    assert table.game[2].alive


def test_no_leader_attacks_a_living_wolf():
    table = Table(7)
    table.play((1, "attack", 2))
    assert table.worlds == 210 - 5


def test_a_seer_who_is_attacked_tonight_has_inspected_first():
    table = Table()
    table.play(*((attacker, "attack", 6) for attacker in range(1, 6)), (6, "inspect", 1))
    assert [event.player for event in table.seen(Found)] == [6]
    table.play()
    assert table.offered(6) == ["attack", "sleep"]
    with refused("not_seer"):
        table.do(Act(6, choice("inspect", 1)))


def test_the_partly_dead_vote_in_full_and_a_lynch_keeps_the_worlds_where_its_victim_lived():
    table = Table()
    table.play(*((attacker, "attack", 6) for attacker in range(1, 6)))
    assert table.chance(6).dead == 25
    table.do(Act(6, choice("vote", 1)))
    assert public_view(table.game).tally[0].votes == 1
    table.lynch(6)
    assert [death.role for death in table.seen(Dusk)[0].deaths] == ["wolf"]
    assert table.game.ending.winner == "village"


def test_someone_dead_in_every_world_dies_and_is_shown():
    table = next(table for table in map(_after_a_lynch_of_one_of_two_attackers, range(20)) if table)
    assert table.game[6].role in ("citizen", "seer")
    assert table.game[6].death.cause == "eaten"
    assert [death.player for death in table.seen(Dawn)[0].deaths] == [6]


def _after_a_lynch_of_one_of_two_attackers(number):
    """Five attack the sixth, who lives on only as the wolf, until an inspection of them rules that out."""
    table = Table(number=number)
    table.play(
        *((player, "inspect", 6) for player in range(1, 6)), *((each, "attack", 6) for each in range(1, 6))
    )
    return table if not table.game[6].alive else None


def test_dawn_lists_everyone_under_a_number_that_only_they_know():
    table = Table(9)
    table.play((1, "attack", 2), (3, "inspect", 4))
    own = [table.chance(player) for player in range(1, 10)]
    listed = table.seen(Dawn)[0].chances
    assert [chance.number for chance in listed] == list(range(1, 10))
    assert set(listed) == set(own)
    assert list(listed) != own


def test_leaving_fixes_a_role_too():
    table = Table(9)
    table.do(Leave(4))
    assert public_view(table.game)[4].obituary.role in (*PARTS, "citizen")
    assert table.worlds < 504


def test_a_moderator_wakes_each_player_in_turn():
    calls = moderator_view(Table(mode=Mode.TABLE).game).calls
    assert [(call.actor, call.abilities[0].id) for call in calls] == [
        (player, ability) for player in range(1, 7) for ability in ("inspect", "attack")
    ]


class EachWorld:
    """The rules, one world at a time. A world is who has each part, and who is dead in it."""

    def __init__(self, size, wolves):
        self.players = range(1, size + 1)
        self.worlds = [(parts, frozenset()) for parts in permutations(self.players, 1 + wolves)]

    def seeing(self, player):
        return [(parts, dead) for parts, dead in self.worlds if parts[0] == player and player not in dead]

    def inspect(self, player, target, is_wolf):
        wrong = {world for world in self.seeing(player) if (target in world[0][1:]) != is_wolf}
        assert len(wrong) < len(self.seeing(player))
        self.worlds = [world for world in self.worlds if world not in wrong]

    def attack(self, player, target):
        after = []
        for parts, dead in self.worlds:
            pack = [wolf for wolf in parts[1:] if wolf not in dead]
            if pack[:1] != [player]:
                after.append((parts, dead))
            elif target not in pack:
                after.append((parts, dead | {target}))
        self.worlds = after or self.worlds

    def put_out(self, player):
        self.worlds = [(parts, dead | {player}) for parts, dead in self.worlds if player not in dead]

    def fix(self, player, role):
        self.worlds = [w for w in self.worlds if dict(zip(w[0], PARTS)).get(player, "citizen") == role]  # noqa: B905

    def chance(self, player):
        wolf = sum(player in parts[1:] for parts, _ in self.worlds)
        return len(self.worlds), wolf, sum(player in dead for _, dead in self.worlds)

    def winners(self):
        packs = [(len(set(parts[1:]) - dead), len(self.players) - len(dead)) for parts, dead in self.worlds]
        return {"village" if not pack else "wolves" if 2 * pack >= alive else None for pack, alive in packs}


@pytest.mark.parametrize(("size", "wolves", "games"), [(6, 1, 150), (7, 2, 60), (12, 3, 2)])
def test_whole_games_agree_with_the_rules_applied_to_each_world(size, wolves, games):
    for number in range(games):
        chance, table, plain = random.Random(number), Table(size, number=number), EachWorld(size, wolves)
        while not table.game.over:
            living = [player.id for player in table.game.living]
            if table.game.phase.is_day:
                table.lynch(target := chance.choice(living))
                plain.put_out(target)
            else:
                acts = [
                    (player, ability, chance.choice([other for other in living[:3] if other != player]))
                    for ability in ("inspect", "attack")
                    for player in living
                    if ability in table.offered(player)
                ]
                table.play(*acts)
                _night(plain, acts, table.game)
            for death in table.seen(Dawn | Dusk)[0].deaths:
                plain.fix(death.player, death.role)
                assert plain.chance(death.player)[2] == len(plain.worlds) > 0
            if not table.game.over:
                assert len(plain.winners()) > 1 or plain.winners() == {None}
                for player in table.game.living:
                    own = table.chance(player.id)
                    assert (own.worlds, own.wolf, own.dead) == plain.chance(player.id)
                    assert own.dead < own.worlds
        ending = table.game.ending
        assert plain.winners() == {ending.winner}
        for player in ending.cast:
            plain.fix(player.id, player.role)
        [(parts, dead)] = plain.worlds
        assert dead == {player.id for player in ending.cast if not player.alive}
        assert (set(ending.winners) == set(parts[1:])) == (ending.winner == "wolves")
        assert [seat.role for seat in replay_proof(ending.proof).seats] == [p.role for p in ending.cast]


def _night(plain, acts, game):
    for player, ability, target in acts:
        answers = [each for each in game[player].findings if each.night == game.nights[-1].number]
        if ability == "attack":
            plain.attack(player, target)
        elif plain.seeing(player):
            plain.inspect(player, target, answers[0].suspicious)
        else:
            assert not answers
