"""A proof of version 2 can be read with no declaration at hand."""

from bot.mafia.engine.chance import shuffle
from bot.mafia.formats.proof import make_proof, replay_proof
from bot.mafia.model.commands import Start
from bot.mafia.model.scenario import SCENARIOS
from bot.mafia.model.state import Lineup
from tests.mafia.scenes import Lobby

PROOF = (
    "Al_s62b_yG842VJ4bG1pbHnC28I53U6RtGcp1zon-1fpmwzWxThlCqrGabDgxklDgwnZwQxTYPZBXTmBaQqyzVMYmV"
    "jZWBA2JQNjr3jKCmCs5efmZSauKkpNiQeKFaSWrEovSk3NiwfGSOpyoEElmen5DAA326xM"
)


def test_a_proof_names_its_scenario_and_roles_and_covers_any_deck(monkeypatch):
    lobby = Lobby(6, lineup=Lineup(("mafioso", "executioner"), ("lovers",)), scenario="town")
    lobby.do(Start(1))
    game = lobby.game
    cards = shuffle(game, "cards", ["insomnia", "red_carpet", "green_mile", "vertigo"])
    monkeypatch.setitem(SCENARIOS, "town", None)
    for proof in (make_proof(game), PROOF):
        replay = replay_proof(proof)
        assert (replay.scenario, replay.decks) == ("town", [("cards", cards)])
        for seat, player in zip(replay.seats, game.players, strict=True):
            bonds = {status.trait: status.other for status in player.statuses}
            assert (seat.role, seat.attributes | seat.picks) == (player.dealt, bonds)
