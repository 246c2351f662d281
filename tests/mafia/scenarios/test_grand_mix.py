"""The roles of the grand town and of Families: the roller's mix, its proof, and a host's own list."""

from collections import Counter

import pytest
from msgspec.structs import replace

from bot.mafia import SCENARIOS
from bot.mafia.formats.proof import DamagedProof, make_proof, replay_proof
from bot.mafia.model.commands import SetRole, Start
from bot.mafia.model.state import Lineup, RollKind
from bot.mafia.model.ways import Mode
from bot.mafia.scenarios.grand import NIGHT
from bot.mafia.session.setups import setup
from tests.mafia.scenes import TOWN, Lobby, refused

VARIANTS = [("grand", "rivals"), ("families", "rivals"), ("families", "coven")]
each_variant = pytest.mark.parametrize(("scenario", "second_team"), VARIANTS)


def dealt(players, number, mode=Mode.GROUP, **options):
    lobby = Lobby(players, mode, number, **options)
    assert setup(lobby.game).fault is None
    lobby.do(Start(1, admin=True))
    return lobby.game


def deck(game):
    return Counter(player.dealt for player in game.players)


def test_the_grand_town_has_towns_rules_and_roles_and_fourteen_more():
    grand, families = SCENARIOS["grand"], SCENARIOS["families"]
    added = "bus_driver reviver medium coroner oracle witness hunter veteran gunner judge demagogue fool"
    assert {*grand.roles} > {*TOWN.roles}
    assert grand.role.keys() - TOWN.role.keys() == {*added.split(), "baker", "traitor"}
    assert (grand.victory, grand.defaults, grand.attributes) == (TOWN.victory, TOWN.defaults, TOWN.attributes)
    assert {*families.roles} > {*grand.roles}
    assert (grand.sizes, families.sizes) == (range(8, 36), range(10, 36))


def test_the_night_has_one_order():
    order = "jail block control swap protect deceive kill revive convert investigate silence arm"
    assert [stage.id for stage in NIGHT.stages] == order.split()
    assert {each.stage for each in SCENARIOS["families"].ability.values()} == {None, *NIGHT.stages}


@pytest.mark.parametrize("scenario", ["grand", "families"])
def test_the_inspectors_groups_hold_each_role_once_in_threes_or_fours_of_mixed_sides(scenario):
    declared = SCENARIOS[scenario]
    assert Counter(role for group in declared.groups for role in group) == Counter(declared.roles)
    for group in declared.groups:
        assert len(group) in (3, 4)
        assert len({role.faction.side for role in group}) > 1


@each_variant
@pytest.mark.parametrize("mode", [Mode.GROUP, Mode.TABLE])
def test_every_mix_can_be_played_and_has_no_pointless_role(scenario, second_team, mode):
    declared, seen = SCENARIOS[scenario], set()
    for number, players in enumerate([*declared.sizes, *declared.sizes[:5]] * 4):
        roles = deck(dealt(players, number, mode, scenario=scenario, second_team=second_team))
        seen |= roles.keys()
        assert roles["detective"]
        assert roles["mason"] in (0, 2)
        assert not (roles["medium"] and (roles["reviver"] or mode is Mode.TABLE))
        assert roles["mason"] or not roles["infiltrator"]
        assert players <= 12 or not roles["baker"]
        if scenario == "families":
            sides = Counter(declared.role[role].faction.id for role in roles.elements())
            assert sides["rivals"] + sides["coven"] == sides[second_team] > 0
            assert roles["doctor"]
            assert roles["coven_leader"] == (second_team == "coven")
    if scenario == "grand":
        assert declared.role.keys() - seen == {"cultist", *["medium"] * (mode is Mode.TABLE)}


@each_variant
def test_each_game_has_a_new_mix(scenario, second_team):
    games = (dealt(12, number, scenario=scenario, second_team=second_team) for number in range(20))
    assert len({frozenset(deck(game).items()) for game in games}) >= 19


@each_variant
@pytest.mark.parametrize("players", [10, 35])
def test_the_proof_rolls_the_mix_again(scenario, second_team, players):
    game = dealt(players, 0, scenario=scenario, second_team=second_team)
    proof = make_proof(game)
    replay = replay_proof(proof)
    assert [seat.role for seat in replay.seats] == [player.dealt for player in game.players]
    assert len(replay.mix) >= 4
    assert len(proof) < 900


def test_a_deck_that_is_not_the_one_rolled_fails_its_proof():
    game = dealt(12, 0, scenario="grand")
    rolled = replay_proof(make_proof(game)).mix[1]
    game.rolls = tuple(
        replace(roll, items=tuple("citizen" if role == rolled else role for role in roll.items))
        if roll.kind is RollKind.SHUFFLE
        else roll
        for roll in game.rolls
    )
    with pytest.raises(DamagedProof):
        replay_proof(make_proof(game))


@pytest.mark.parametrize(
    ("scenario", "mode", "roles", "reason"),
    [
        ("grand", Mode.GROUP, "mafioso medium reviver", "medium_with_reviver"),
        ("grand", Mode.TABLE, "mafioso medium", "medium_needs_chat"),
        ("grand", Mode.GROUP, "mafioso fool", "fool_needs_detective"),
        ("grand", Mode.GROUP, "serial_killer traitor", "needs_mafia"),
        ("grand", Mode.GROUP, "serial_killer witness", "needs_mafia"),
        ("grand", Mode.GROUP, "mafioso " * 5, "already_won"),
        ("families", Mode.GROUP, "mafioso", "needs_two_teams"),
        ("families", Mode.GROUP, "rival poisoner", "needs_two_teams"),
        ("families", Mode.GROUP, "mafioso rival poisoner", "needs_two_teams"),
        ("families", Mode.GROUP, "mafioso " * 5 + "rival " * 5, "no_town"),
    ],
)
def test_an_impossible_list_is_refused_with_its_reason(scenario, mode, roles, reason):
    with refused(reason):
        Lobby(10, mode, lineup=Lineup(tuple(roles.split())), scenario=scenario).do(Start(1, admin=True))


def test_an_edit_that_clashes_is_kept_until_the_host_mends_it():
    lobby = Lobby(20, scenario="grand")
    lobby.do(SetRole(1, "medium", 1))
    lobby.do(SetRole(1, "reviver", 1))
    with refused("medium_with_reviver"):
        lobby.do(Start(1))
    lobby.do(SetRole(1, "medium", 0))
    planned = setup(lobby.game).counts
    lobby.do(Start(1))
    assert deck(lobby.game) == planned
    assert planned["reviver"] == 1
