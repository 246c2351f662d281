"""Deals are fair, presets can be played, and proofs repeat them."""

from collections import Counter

import pytest

from bot.mafia.formats.proof import DamagedProof, replay_proof
from bot.mafia.model.commands import Leave, Start
from bot.mafia.model.scenario import role_of
from bot.mafia.model.ways import MAX_PLAYERS, MIN_PLAYERS
from bot.mafia.session.setups import setup
from bot.mafia.stepping import step
from tests.mafia.scenes import TOWN, Lobby, seed


def test_every_deal_is_equally_likely():
    lobby = Lobby(4).game
    deals = Counter()
    for number in range(2400):
        lobby.seed = seed(number).hex()
        game, _ = step(lobby, Start(1, mafia=1), 0)
        deals[tuple(player.role for player in game.players)] += 1
    assert len(deals) == 24
    # Chi-square with 23 degrees of freedom exceeds 49.7 once in a thousand.
    assert sum((count - 100) ** 2 / 100 for count in deals.values()) < 49.7


@pytest.mark.parametrize("size", range(MIN_PLAYERS, MAX_PLAYERS + 1))
def test_every_town_preset_can_be_played_whatever_is_drawn(size):
    lobby = Lobby(size, scenario="town").game
    decks = set()
    for number in range(15):
        lobby.seed = seed(number).hex()
        game, _ = step(lobby, Start(1), 0)
        roles = Counter(player.role for player in game.players)
        decks.add(frozenset(roles.items()))
        assert all(count == 1 for role, count in roles.items() if TOWN.role[role].unique)
        assert all(
            role_of(game, game[p.statuses[0].other]).faction.id == "town"
            for p in game.players
            if p.role == "executioner"
        )
    assert len(decks) > 1 or size == MIN_PLAYERS


def test_the_presets_use_every_role_that_can_be_dealt():
    slots = setup(Lobby(35, scenario="town").game).seatings
    assert {role.id for slot in slots for role in slot} == set(TOWN.role) - {"citizen", "cultist"}


def test_a_full_tables_proof_is_short_and_any_damage_to_it_shows():
    lobby = Lobby(35)
    lobby.do(Start(1, mafia=1))
    lobby.do(Leave(next(player.id for player in lobby.game.players if player.role == "mafioso")))
    proof = lobby.game.ending.proof
    assert len(proof) < 100
    for place in range(len(proof)):
        changed = proof[:place] + ("B" if proof[place] == "A" else "A") + proof[place + 1 :]
        for damaged in (changed, proof[:place], proof[:place] + "é" + proof[place:]):
            with pytest.raises(DamagedProof):
                replay_proof(damaged)
