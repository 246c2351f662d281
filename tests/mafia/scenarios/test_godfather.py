from collections import Counter

import pytest

from bot.mafia.engine.speech import channel
from bot.mafia.engine.views import moderator_view, seat_view
from bot.mafia.model.commands import Leave, SetRole, Start
from bot.mafia.model.events import Dawn, PhaseBegan
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import Fate
from bot.mafia.model.ways import Mode
from bot.mafia.session.setups import setup
from tests.mafia.iranian_scenes import Evening
from tests.mafia.scenes import Lobby, refused

POWERS = "godfather matador saul watson leon kane constantine"


def table(independent="nostradamus", citizens=6, **options):
    return Evening("godfather", f"{POWERS} {independent}", citizens, **options)


def with_jack(cursed="citizen6", **options):
    s = table("jack", **options)
    return s.first_night(jack=("curse", getattr(s, cursed)))


# The table


@pytest.mark.parametrize(
    ("size", "saul", "plain"),
    [
        (7, 0, 0),
        (8, 0, 0),
        (9, 0, 1),
        (10, 0, 1),
        (11, 1, 0),
        (12, 1, 1),
        (14, 1, 1),
        (15, 1, 2),
        (18, 1, 3),
        (20, 1, 3),
    ],
)
def test_the_line_up(size, saul, plain):
    always = Counter("watson leon kane constantine nostradamus godfather matador".split())  # noqa: SIM905
    expected = always + Counter(saul=saul, mafioso=plain, citizen=size - 7 - saul - plain)
    assert setup(Lobby(size, scenario="godfather").game).counts == expected


@pytest.mark.parametrize("size", [6, 21])
def test_other_sizes_are_refused(size):
    assert setup(Lobby(size, scenario="godfather").game).fault.number == (7 if size < 7 else 20)


def test_the_host_may_have_jack_but_not_both_independents():
    lobby = Lobby(11, scenario="godfather", independent="jack")
    assert {"jack", "nostradamus"} & setup(lobby.game).counts.keys() == {"jack"}
    lobby.do(SetRole(1, "nostradamus", 1))
    with refused("one_of_them"):
        lobby.do(Start(1))


def test_an_introduction_day_and_night_come_before_the_first_vote():
    s = table(speech_time=0)
    assert s.kind == "introductions"
    s.until("night")
    assert {player for player in s.living if s.abilities(player)} == {s.nostradamus}
    assert channel(s.game, s.godfather).listeners == (s.matador, s.saul)
    s.until("accusation").until("night")
    assert [each.phase.kind for each in s.seen(PhaseBegan)] == ["night", "talk", "accusation", "night"]


def test_the_wake_order():
    s = table("jack", mode=Mode.TABLE).until("night")
    assert [(call.called.id, len(call.abilities)) for call in moderator_view(s.game).calls] == [
        ("mafia", 0),
        ("jack", 1),
    ]
    calls = moderator_view(s.nightfall().game).calls
    assert [call.called.id for call in calls] == "mafia mafia watson leon kane constantine jack".split()  # noqa: SIM905
    assert [[each.id for each in call.abilities] for call in calls[:2]] == [
        ["kill", "sixth_sense", "buy"],
        ["block"],
    ]


def test_twice_a_game_a_morning_majority_learns_how_many_of_each_side_are_out():
    s = table()
    s.night(godfather=("kill", s.citizen), leon=("shoot", s.saul))
    for voter in s.living[:6]:
        s.act(voter, "ask_status", "yes")
    s.expire()
    assert not s.news("status")
    for _ in range(2):
        s.until("inquiry").everyone("ask_status", "yes")
        assert [count for _, count in s.news("status").counts] == [1, 1, 0]
        s.night()
    assert s.kind == "speech"


def test_the_town_wins_with_no_mafia_left_and_the_mafia_at_parity():
    assert Evening("godfather", "godfather").vote_out(1).winner == "town"
    s = Evening("godfather", "godfather matador saul", citizens=4)
    assert s.night(godfather=("kill", s.citizen)).winner == "mafia"


# The mafia


def test_the_godfather_chooses_the_move_whatever_the_others_advise():
    s = table()
    s.night(godfather=("kill", s.citizen), matador=("kill", s.watson), saul=("kill", s.watson))
    assert s.dead == {s.citizen}


def test_the_mafia_have_one_move_a_night():
    s = table().nightfall()
    s.act(s.godfather, "kill", s.citizen)
    s.night(godfather=("sixth_sense", s.watson, "leon"))
    assert s.dead == set()


def test_the_next_mafioso_inherits_the_kill_but_not_the_sixth_sense():
    s = table()
    s.vote_out(s.godfather).nightfall()
    assert "sixth_sense" not in s.abilities(s.saul)
    s.night(saul=("kill", s.citizen), matador=("kill", s.watson))
    assert s.dead == {s.godfather, s.citizen}


def test_the_godfathers_vest_stops_one_of_leons_bullets():
    s = table()
    assert s.night(leon=("shoot", s.godfather)).dead == set()
    assert s.night(leon=("shoot", s.godfather)).dead == {s.godfather}


def test_a_right_sixth_sense_passes_a_save_and_a_vest_and_voids_the_victims_action():
    s = table()
    s.night(godfather=("sixth_sense", s.leon, "leon"), watson=("heal", s.leon), leon=("shoot", s.saul))
    assert s.dead == {s.leon}
    assert [death.fate for death in s.seen(Dawn)[0].deaths] == [Fate.SLAUGHTERED]


@pytest.mark.parametrize("independent", ["nostradamus", "jack"])
def test_it_passes_immunity_too(independent):
    s = table(independent)
    victim = getattr(s, independent)
    assert s.night(godfather=("sixth_sense", victim, independent)).dead == {victim}


def test_it_cannot_name_a_citizen():
    s = table().nightfall()
    with refused(Reason.NOT_IN_SCENARIO):
        s.act(s.godfather, "sixth_sense", s.citizen, "citizen")


def test_saul_buys_once_and_only_after_a_mafioso_is_out():
    s = table().nightfall()
    with refused("nobody_lost"):
        s.act(s.godfather, "buy", s.citizen)
    s.vote_out(s.matador).night(godfather=("buy", s.citizen))
    assert (s.card(s.citizen).role, {mate.player for mate in s.card(s.citizen).mates}) == (
        "mafioso",
        {1, 2, 3},
    )
    assert s.news("purchase") in s.heard_by(s.watson)
    assert s.news("bought") in s.heard_by(s.saul)
    assert s.news("bought") not in s.heard_by(s.watson)
    s.nightfall()
    assert s.citizen in channel(s.game, s.saul).listeners
    with refused(Reason.NO_USES_LEFT):
        s.act(s.godfather, "buy", s.citizen2)


@pytest.mark.parametrize("target", ["watson", "nostradamus"])
def test_anyone_else_wastes_the_purchase_and_dawn_says_the_same(target):
    s = table()
    s.vote_out(s.matador).night(godfather=("buy", getattr(s, target)))
    assert (s.card(getattr(s, target)).role, s.card(s.saul).uses) == (target, {"buy": 0})
    assert s.news("purchase").player is None


def test_without_saul_there_is_no_purchase():
    s = table()
    assert "buy" not in s.vote_out(s.saul).nightfall().abilities(s.godfather)


def test_the_matador_blocks_besides_the_move_and_a_player_with_a_power_is_told():
    s = table()
    s.night(godfather=("kill", s.citizen), matador=("block", s.watson), watson=("heal", s.citizen))
    assert (s.dead, s.notices(s.watson)) == ({s.citizen}, ["blocked"])
    s.nightfall()
    with refused("twice_running"):
        s.act(s.matador, "block", s.watson)
    assert s.night(matador=("block", s.citizen2)).notices(s.citizen2) == []
    assert s.nightfall().may(s.matador, "block", s.watson)


@pytest.mark.parametrize(
    ("role", "ability"), [("kane", "expose"), ("constantine", "revive"), ("leon", "shoot")]
)
def test_a_blocked_limited_ability_is_kept(role, ability):
    s = table()
    actor = getattr(s, role)
    uses = s.vote_out(s.citizen).card(actor).uses
    s.night(matador=("block", actor), **{role: (ability, s.citizen if role == "constantine" else s.saul)})
    assert (s.card(actor).uses, s.dead, s.news("exposed")) == (uses, {s.citizen}, None)


# The town


def test_watson_saves_each_night_and_himself_once():
    s = table()
    for target in (s.citizen, s.watson, s.citizen):
        assert s.night(godfather=("kill", target), watson=("heal", target)).dead == set()
    s.vote_out(s.citizen2).nightfall()
    with refused("self_spent"):
        s.act(s.watson, "heal", s.watson)


def test_leon_has_two_shots():
    s = table()
    s.night(leon=("shoot", s.saul)).night(leon=("shoot", s.matador)).nightfall()
    assert s.dead == {s.saul, s.matador}
    with refused(Reason.NO_USES_LEFT):
        s.act(s.leon, "shoot", s.godfather)


def test_at_a_townsperson_leon_alone_dies_past_saving():
    s = table()
    assert s.night(leon=("shoot", s.citizen), watson=("heal", s.leon)).dead == {s.leon}


def test_leons_vest_stops_one_shot_and_a_save_spares_it():
    s = table()
    s.night(godfather=("kill", s.leon), watson=("heal", s.leon))
    assert s.night(godfather=("kill", s.leon)).dead == set()
    assert s.night(godfather=("kill", s.leon)).dead == {s.leon}


def test_kane_exposes_even_the_godfather_who_plays_on_and_dies_the_next_night_past_saving():
    s = table()
    s.night(kane=("expose", s.godfather))
    assert (s.news("exposed").player, s.dead) == (s.godfather, set())
    assert s.news("exposed") in s.heard_by(s.citizen)
    assert s.night(watson=("heal", s.kane)).dead == {s.kane}


@pytest.mark.parametrize("target", ["citizen", "nostradamus"])
def test_of_anyone_else_nothing_is_said_and_the_use_is_gone(target):
    s = table()
    assert not s.night(kane=("expose", getattr(s, target))).news("exposed")
    assert (s.night().dead, s.card(s.kane).uses) == (set(), {"expose": 0})


@pytest.mark.parametrize("victim", ["kane", "saul"])
def test_if_either_dies_that_night_kane_keeps_his_use(victim):
    s = table()
    s.night(kane=("expose", s.saul), godfather=("kill", getattr(s, victim)))
    assert (s.news("exposed"), s.card(s.kane).uses) == (None, {"expose": 1})


def test_constantine_brings_anyone_back_once_with_the_uses_they_had():
    s = table()
    s.night(leon=("shoot", s.citizen)).night(constantine=("revive", s.leon))
    assert (s.dead, s.seen(Dawn)[0].revived, s.card(s.leon).uses) == (set(), (s.leon,), {"shoot": 1})
    s.vote_out(s.saul).nightfall()
    with refused(Reason.NO_USES_LEFT):
        s.act(s.constantine, "revive", s.saul)


def test_the_slaughtered_and_those_shown_by_a_card_stay_out():
    s = table()
    s.night(godfather=("sixth_sense", s.kane, "kane")).vote_out(s.citizen, "identity_reveal").nightfall()
    for target in (s.kane, s.citizen):
        with refused("past_reviving"):
            s.act(s.constantine, "revive", target)
    assert s.card(s.constantine).uses == {"revive": 1}


@pytest.mark.parametrize(("revived", "winner"), [(True, None), (False, "mafia")])
def test_a_revival_comes_before_the_nights_parity_is_counted(revived, winner):
    s = Evening("godfather", "godfather matador saul constantine", citizens=4).vote_out(5)
    s.night(godfather=("kill", s.constantine), constantine=("revive", 5 if revived else None))
    assert s.winner == winner


def test_where_the_dead_can_return_they_have_no_chat():
    s = table()
    s.vote_out(s.citizen)
    assert (seat_view(s.game, s.citizen).may_return, s.abilities(s.citizen)) == (True, set())
    with refused(Reason.MAY_RETURN):
        channel(s.game, s.citizen)
    without = Evening("godfather", "godfather").vote_out(2).vote_out(3)
    assert channel(without.game, 2).listeners == (3,)


# Nostradamus


def foreseen(*names, side=None, **options):
    s = table(**options).until("night")
    s.act(s.nostradamus, "foresee", *(getattr(s, name) for name in names))
    if side:
        s.act(s.nostradamus, "side_with", side)
    return s


def wins_with(s):
    """The side whose win Nostradamus shares, as the town's win shows."""
    for mafioso in (s.godfather, s.matador, s.saul):
        s.vote_out(mafioso)
    return "town" if s.nostradamus in s.game.ending.co_winners else "mafia"


@pytest.mark.parametrize("side", ["town", "mafia"])
def test_nostradamus_learns_a_count_in_which_the_godfather_is_town_and_picks_a_side_in_secret(side):
    s = foreseen("godfather", "saul", "leon", side=side)
    assert s.found(s.nostradamus).count == 1
    assert s.heard_by(s.saul) == s.seen(PhaseBegan)
    assert wins_with(s) == side


def test_two_mafia_force_their_side():
    s = foreseen("matador", "saul", "leon")
    with refused("side_forced"):
        s.act(s.nostradamus, "side_with", "town")
    s.pass_phase()
    for citizen in (s.watson, s.leon, s.kane, *range(9, 14)):
        s.do(Leave(citizen))
    assert (s.winner, s.game.ending.co_winners) == ("mafia", (s.nostradamus,))


def test_he_foresees_once_on_the_first_night_and_before_he_picks():
    s = table().until("night")
    with refused("foresee_first"):
        s.act(s.nostradamus, "side_with", "mafia")
    s.act(s.nostradamus, "foresee", 4, 5, 6)
    with refused(Reason.FINAL):
        s.act(s.nostradamus, "foresee", 1, 2, 3)
    assert s.nightfall().abilities(s.nostradamus) == set()
    assert wins_with(s) == "town"


@pytest.mark.parametrize(("seats", "named"), [(8, 2), (9, 3)])
def test_under_nine_seats_he_names_two(seats, named):
    s = table(citizens=seats - 8).until("night")
    assert {len(each.options) for each in seat_view(s.game, s.nostradamus).offers} == {0, named}
    with refused(Reason.BAD_VALUE):
        s.act(s.nostradamus, "foresee", *range(1, 6 - named))


def test_at_a_table_he_has_his_answer_before_he_picks():
    s = foreseen("saul", "watson", "leon", mode=Mode.TABLE)
    assert seat_view(s.game, s.nostradamus).findings[0].count == 1
    assert s.may(s.nostradamus, "side_with", "mafia")


@pytest.mark.parametrize("independent", ["nostradamus", "jack"])
def test_bullets_hurt_neither_an_independent_nor_the_shooter(independent):
    s = table(independent)
    target = getattr(s, independent)
    assert s.night(godfather=("kill", target), leon=("shoot", target)).dead == set()


def test_nostradamus_is_town_for_parity_whichever_side_he_took():
    s = Evening("godfather", "godfather matador saul nostradamus", citizens=4)
    s.first_night(nostradamus=("foresee", 2, 3))
    assert s.night(godfather=("kill", 5)).winner is None
    assert s.vote_out(6).winner == "mafia"


# Jack


def test_jack_goes_out_with_the_cursed_player_who_is_voted_out():
    s = with_jack("citizen")
    assert s.vote_out(s.citizen).dead == {s.citizen, s.jack}


def test_he_does_not_if_a_card_keeps_that_player_in():
    s = with_jack("citizen")
    s.vote_out(s.citizen, "beautiful_mind", "name_independent", s.jack)
    assert s.dead == {s.jack}


def test_tonights_curse_counts_for_tonights_deaths_unless_he_is_blocked():
    s = with_jack("citizen")
    assert s.night(jack=("curse", s.citizen2), godfather=("kill", s.citizen)).dead == {s.citizen}
    s.night(jack=("curse", s.citizen3), matador=("block", s.jack), godfather=("kill", s.citizen2))
    assert s.dead == {s.citizen, s.citizen2, s.jack}


def test_he_must_curse_and_repeats_nobody_until_all_the_living_have_had_it():
    s = Evening("godfather", "jack godfather", citizens=5).until("night")
    with refused(Reason.BAD_VALUE):
        s.act(s.jack, "curse")
    s.first_night(jack=("curse", 3)).nightfall()
    with refused("cursed_before"):
        s.act(s.jack, "curse", 3)
    for _ in range(5):
        s.game.last_loss = s.game.phase.half  # no draw
        s.night()
    assert sorted(night.deeds[0].aimed[0] for night in s.game.nights) == [2, 3, 4, 5, 6, 7]
    assert s.nightfall().may(s.jack, "curse", 3)


def test_a_vote_only_shows_jack_and_fixes_his_curse():
    s = with_jack("citizen")
    s.vote_out(s.jack, "face_off")
    assert (s.dead, s.news("curse_fixed").roles, s.kind) == (set(), ("jack",), "night")
    with refused("curse_fixed"):
        s.act(s.jack, "curse", s.citizen2)
    assert s.night().vote_out(s.citizen, "identity_reveal").dead == {s.citizen, s.jack}


def test_a_jack_who_returns_without_his_fixed_curse_curses_afresh():
    s = with_jack("citizen")
    s.vote_out(s.jack).night(godfather=("kill", s.citizen)).night(constantine=("revive", s.jack))
    assert s.nightfall().may(s.jack, "curse", s.citizen2)


def test_jack_is_not_counted_for_parity():
    s = Evening("godfather", "godfather matador saul jack", citizens=4).first_night(jack=("curse", 1))
    assert s.vote_out(5).winner == "mafia"


def test_jack_wins_alone_when_the_mafia_are_gone_or_three_are_left():
    s = Evening("godfather", "godfather jack", citizens=5).first_night(jack=("curse", 3))
    assert (s.vote_out(1).winner, s.game.ending.winners) == ("jack", (2,))
    s = Evening("godfather", "godfather jack", citizens=5).first_night(jack=("curse", 3))
    for player in (4, 5, 6):
        s.do(Leave(player))
    assert s.vote_out(7).winner == "jack"


# Cards


def test_silence_of_the_lambs_takes_two_players_speech_and_defence_for_a_day():
    s = table()
    s.vote_out(s.citizen, "silence_of_the_lambs", "hush", s.saul, s.leon).night()
    assert s.seen(Dawn)[0].silenced == (s.saul, s.leon)
    s.until("speech")
    with refused("no_voice"):
        s.act(s.leon, "challenge")
    s.until("accusation")
    assert {s.saul, s.leon}.isdisjoint(each.phase.subject for each in s.seen(PhaseBegan))
    assert s.vote({s.saul: 7}).kind == "lone_vote"
    assert s.night().seen(Dawn)[0].silenced == ()


@pytest.mark.parametrize(("seats", "out", "silenced"), [(8, 0, 1), (9, 0, 2), (14, 5, 2), (14, 6, 1)])
def test_it_takes_one_with_eight_seats_or_once_half_are_out_the_drawer_included(seats, out, silenced):
    s = Evening("godfather", "godfather", citizens=seats - 1)
    for player in range(3, 3 + out):
        s.do(Leave(player))
    assert len(s.vote_out(2, "silence_of_the_lambs").public.ballots[0].options) == silenced


def test_identity_reveal_shows_the_drawers_role():
    s = table()
    assert s.vote_out(s.saul, "identity_reveal").news("card_shows").roles == ("saul",)
    assert s.dead == {s.saul}


@pytest.mark.parametrize(("named", "leaves"), [("nostradamus", "nostradamus"), ("leon", "citizen")])
def test_beautiful_mind_puts_a_rightly_named_independent_out_instead(named, leaves):
    s = table()
    s.vote_out(s.citizen, "beautiful_mind", "name_independent", getattr(s, named))
    assert s.dead == {getattr(s, leaves)}


def test_nostradamus_drawing_it_stays_and_loses_his_immunity():
    s = table()
    assert s.vote_out(s.nostradamus, "beautiful_mind").dead == set()
    assert s.night(godfather=("kill", s.nostradamus)).dead == {s.nostradamus}


def test_handcuffs_take_an_ability_for_one_night():
    s = table()
    s.vote_out(s.citizen, "handcuffs", "handcuff", s.watson)
    with refused("handcuffed"):
        s.act(s.watson, "heal", s.leon)
    assert s.night().nightfall().abilities(s.watson) == {"heal"}


def test_they_leave_the_mafias_kill_alone():
    s = table()
    s.vote_out(s.citizen, "handcuffs", "handcuff", s.godfather)
    assert s.abilities(s.godfather) == s.abilities(s.saul) == {"kill"}
    assert s.night(godfather=("kill", s.kane)).dead == {s.citizen, s.kane}


def test_face_off_hands_on_a_role_and_its_side_in_secret():
    s = table()
    s.vote_out(s.saul, "face_off").events.clear()
    s.act(s.saul, "swap_faces", s.watson)
    assert (s.dead, s.card(s.watson).role, s.card(s.saul).role) == ({s.saul}, "saul", "watson")
    assert channel(s.game, s.godfather).listeners == (s.matador, s.watson)
    assert s.news("faces_swapped") in s.heard_by(s.godfather)
    heard = [type(event).__name__ for event in s.heard_by(s.leon)]
    assert (heard, s.news("card_drawn").others) == (["Announced", "Dusk", "PhaseBegan"], ())


def test_face_off_with_a_spent_role_restores_nothing():
    s = table()
    s.night(leon=("shoot", s.godfather), godfather=("kill", s.leon))
    s.vote_out(s.leon, "face_off", "swap_faces", s.citizen)
    assert s.card(s.citizen).uses == {"shoot": 1}
    assert s.night(godfather=("kill", s.citizen)).dead == {s.leon, s.citizen}


def test_a_spent_self_save_and_kanes_fate_go_with_the_role_too():
    s = table()
    s.night(watson=("heal", s.watson)).vote_out(s.watson, "face_off", "swap_faces", s.citizen)
    assert not s.may(s.citizen, "heal", s.citizen)
    s.night(kane=("expose", s.saul)).vote_out(s.kane, "face_off", "swap_faces", s.citizen2)
    assert s.night().dead == {s.watson, s.kane, s.citizen2}
