from bot.mafia import feats, scenario_of
from tests.mafia.scenes import Scene


def test_only_true_checks_real_saves_and_uncaught_bluffs_count():
    s = Scene("mafioso mafioso doctor detective miller", citizens=3)
    s.night(kill=s.citizen, doctor=s.citizen, detective=s.miller)
    s.lynch(s.miller)
    s.night(kill=s.citizen, doctor=s.detective, detective=s.mafioso)
    s.lynch(s.mafioso)
    s.night(kill=s.citizen2, detective=s.mafioso2)
    s.lynch(s.detective)
    s.night(kill=s.doctor)
    assert s.winner == "mafia"
    assert feats(scenario_of(s.game), s.game.ending) == {
        "check": {s.detective: 2},
        "save": {s.doctor: 1},
        "bluff": {s.mafioso2: 2},
    }
