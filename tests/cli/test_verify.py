import hashlib

import pytest

from bot.cli import main
from bot.mafia import Act, Start, TieBroken
from tests.fixtures.released import read_json
from tests.mafia.scenes import Lobby, choice, seed


def test_a_proof_gives_the_commitment_the_deal_and_the_tie_breaks(capsys):
    lobby = Lobby(4)
    lobby.do(Start(1))
    lobby.expire()
    for voter, target in ((1, 2), (2, None)):
        lobby.do(Act(voter, choice("vote", target)))
    lobby.wait(3000)
    face = lobby.seen(TieBroken)[0].tie.face

    assert main(["verify", lobby.game.ending.proof]) == 0
    lines = [line.strip() for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == f"Commitment: {hashlib.sha256(seed()).hexdigest()}"
    assert all(f"{player.id}. {player.dealt.title()}" in lines for player in lobby.game.players)
    assert lines[-1] == f"Day 1: seat 2, nobody. 1d2 = {face} -> {['seat 2', 'nobody'][face - 1]}"


@pytest.mark.parametrize("proof", ["", "AQ", "not a proof", "مدرک"])
def test_a_damaged_proof_gets_one_sentence(capsys, proof):
    assert main(["verify", proof]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), "damaged" in err) == ("", 1, True)


@pytest.mark.parametrize(("proof", "printed"), read_json("proofs.json").items(), ids=len)
def test_a_released_proof_verifies_as_it_did(capsys, proof, printed):
    assert main(["verify", proof]) == 0
    assert capsys.readouterr().out.splitlines() == printed


def test_a_proof_lists_the_roles_that_were_rolled_for_a_mix(capsys):
    lobby = Lobby(8, scenario="grand")
    lobby.do(Start(1))
    lobby.wait(3000)
    assert main(["verify", lobby.game.ending.proof]) == 0
    rolled = capsys.readouterr().out.partition("Rolled into the deck: ")[2].splitlines()[0].split(", ")
    assert len(rolled) > 2
    assert {role.replace(" ", "_") for role in rolled} < {player.dealt for player in lobby.game.players}
