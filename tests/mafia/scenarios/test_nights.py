from collections import Counter

import pytest

from bot.mafia.engine.speech import channel, should_delete
from bot.mafia.engine.views import moderator_view
from bot.mafia.model.commands import Counted, Leave
from bot.mafia.model.events import Dawn, Dusk, PhaseBegan
from bot.mafia.model.refusals import Reason
from bot.mafia.model.ways import Mode
from bot.mafia.session.setups import setup
from tests.mafia.iranian_scenes import Evening
from tests.mafia.scenes import Lobby, refused

POWERS = "boss lecter joker doctor detective professional psychiatrist mayor diehard seller"


def table(**options):
    return Evening("nights", POWERS, citizens=4, **options)


@pytest.mark.parametrize(
    ("size", "extras"),
    [
        (7, ""),
        (8, ""),
        (9, "mayor diehard mafioso"),
        (10, "mayor diehard mafioso"),
        (11, "mayor diehard joker"),
        (12, "mayor diehard joker mafioso"),
        (15, "mayor diehard joker mafioso mafioso"),
        (18, "mayor diehard joker mafioso mafioso mafioso"),
        (20, "mayor diehard joker mafioso mafioso mafioso"),
    ],
)
def test_the_line_up(size, extras):
    roles = Counter(f"boss lecter doctor detective professional psychiatrist {extras}".split())
    assert setup(Lobby(size, scenario="nights").game).counts == roles + Counter(citizen=size - roles.total())


def test_the_mafia_meet_and_an_introduction_day_follows():
    s = table(speech_time=0)
    assert (s.kind, channel(s.game, s.boss).listeners) == ("night", (s.lecter, s.joker))
    assert not any(s.abilities(player) for player in s.living)
    s.until("accusation")
    assert [each.phase.kind for each in s.seen(PhaseBegan)] == [
        "introductions",
        "night",
        "talk",
        "accusation",
    ]


def test_the_town_wins_with_no_mafia_left_and_the_mafia_at_parity():
    assert Evening("nights", "boss").vote_out(1).winner == "town"
    assert Evening("nights", "boss lecter joker", citizens=4).night(boss=("kill", 4)).winner == "mafia"


def test_the_boss_chooses_the_kill():
    s = table()
    assert s.night(boss=("kill", s.citizen), lecter=("kill", 4), joker=("kill", 4)).dead == {s.citizen}


@pytest.mark.parametrize(
    ("target", "inverted", "suspicious"),
    [
        ("boss", 0, False),
        ("boss", 1, False),
        ("lecter", 0, True),
        ("lecter", 1, False),
        ("citizen", 0, False),
        ("citizen", 1, True),
    ],
)
def test_the_joker_reverses_any_check_but_the_bosses(target, inverted, suspicious):
    s = table()
    target = getattr(s, target)
    s.night(detective=("check", target), joker=("invert", target if inverted else None))
    assert s.found(s.detective).suspicious is suspicious


def test_the_joker_has_two_uses_each_for_one_night():
    s = table()
    s.night(joker=("invert", s.citizen)).night(joker=("invert", s.lecter), detective=("check", s.citizen))
    assert not s.found(s.detective).suspicious
    assert "invert" not in s.nightfall().abilities(s.joker)


def test_lecter_shields_a_mafioso_from_the_professional_and_himself_once():
    s = table().nightfall()
    with refused("not_own_team"):
        s.act(s.lecter, "shield", s.citizen)
    assert s.night(lecter=("shield", s.lecter), professional=("shoot", s.lecter)).dead == set()
    s.nightfall()
    with refused("self_spent"):
        s.act(s.lecter, "shield", s.lecter)
    assert s.night(lecter=("shield", s.joker), professional=("shoot", s.boss)).dead == {s.boss}
    assert s.nightfall().abilities(s.professional) == set()


def test_the_doctor_saves_himself_once():
    s = table()
    assert s.night(boss=("kill", s.doctor), doctor=("heal", s.doctor)).dead == set()
    assert not s.nightfall().may(s.doctor, "heal", s.doctor)


def test_at_a_townsperson_the_professional_alone_dies():
    s = table()
    assert s.night(professional=("shoot", s.citizen), doctor=("heal", s.professional)).dead == {
        s.professional
    }


def test_the_diehard_survives_the_first_unsaved_shot_and_is_not_told():
    s = table()
    card = s.card(s.diehard)
    s.night(boss=("kill", s.diehard), doctor=("heal", s.diehard)).night(boss=("kill", s.diehard))
    assert (s.dead, s.heard_by(s.diehard), s.card(s.diehard)) == (set(), s.heard_by(s.citizen), card)
    assert s.night(boss=("kill", s.diehard)).dead == {s.diehard}


def test_twice_he_has_dawn_list_the_roles_that_are_out_in_no_telling_order():
    s = table()
    assert s.night(diehard=("inquire", "yes")).news("nobody_out")
    assert not s.vote_out(s.joker).night(diehard=("inquire",)).news("roles_out")
    news = s.night(diehard=("inquire", "yes"), boss=("kill", s.citizen)).news("roles_out")
    assert (news.roles, news.player, news.others) == (("citizen", "joker"), None, ())
    assert news in s.heard_by(s.boss)
    assert s.nightfall().abilities(s.diehard) == set()


def test_twice_the_psychiatrist_takes_a_days_speech_and_defence():
    s = table(speech_time=0)
    s.night(psychiatrist=("silence", s.boss))
    assert [player for player in s.living if should_delete(s.game, player)] == [s.boss]
    assert s.vote({s.boss: 7}).kind == "lone_vote"
    assert s.night(psychiatrist=("silence", s.joker)).seen(Dawn)[0].silenced == (s.joker,)
    assert s.nightfall().abilities(s.psychiatrist) == set()


@pytest.mark.parametrize(
    ("sold", "becomes"), [("lecter", "mafioso"), ("diehard", "citizen"), ("citizen", "citizen")]
)
def test_the_seller_takes_an_ability_for_good_and_dawn_says_the_same_of_anyone(sold, becomes):
    s = table()
    target = getattr(s, sold)
    assert s.night(seller=("sell", target)).news("sold").player == target
    assert (s.card(target).role, s.nightfall().abilities(target) - {"kill"}) == (becomes, set())
    assert s.abilities(s.seller) == set()
    assert s.night(boss=("kill", target)).dead == {target}


# The second round and the Mayor


def second_round(s, *defendants):
    """Ends with the first of them ahead."""
    s.vote(dict.fromkeys(defendants, 8)).until("final_vote").events.clear()
    s.act(s.citizen4, "vote", defendants[0])
    return s


def test_among_several_the_second_round_is_secret_and_only_its_counts_are_told():
    s = table()
    second_round(s, s.boss, s.citizen)
    assert (s.public.tally, s.public.yet_to_vote, s.heard_by(s.boss)) == ((), (), [])
    s.until("night")
    assert [(each.choice.targets, each.votes, each.voters) for each in s.news("final_vote").tally] == [
        ((1,), 1, ())
    ]
    assert s.dead == {s.boss}
    assert not s.public.judgements
    assert all(vote.serial == s.public.votes[0].serial for vote in s.public.votes)


@pytest.mark.parametrize(
    ("choice", "dead"), [(("cancel_vote",), set()), (("overrule", 11), {11}), (("let_stand",), {1})]
)
def test_the_mayor_cancels_it_or_chooses_who_leaves(choice, dead):
    s = table()
    second_round(s, s.boss, s.citizen).until("mayor").events.clear()
    with refused(Reason.BAD_TARGET):
        s.act(s.mayor, "overrule", s.joker)
    s.act(s.mayor, *choice)
    assert (s.kind, s.heard_by(s.boss)) == ("mayor", [])
    assert s.until("night").dead == dead
    second_round(s, s.lecter, s.citizen2).until("mayor")
    assert bool(s.abilities(s.mayor)) == (choice == ("let_stand",))


@pytest.mark.parametrize("why", ["defends", "dead"])
def test_the_pause_is_the_same_when_he_cannot(why):
    s = table()
    if why == "dead":
        s.do(Leave(s.mayor))
    second_round(s, s.boss, s.mayor if why == "defends" else s.citizen).until("mayor")
    assert (s.seconds, [player for player in s.living if s.abilities(player)]) == (20, [])
    assert s.until("night").dead - {s.mayor} == {s.boss}


def test_he_has_no_say_on_a_lone_defendant_and_no_pause_where_none_was_dealt():
    assert table().vote_out(1).kind == "night"
    s = Evening("nights", "boss lecter", citizens=8)
    second_round(s, 1, 3).expire()
    assert s.kind == "night"


def test_a_moderator_cannot_enter_the_veto_of_a_mayor_who_has_none():
    s = table(mode=Mode.TABLE).until("accusation")
    s.do(Counted((7, *[0] * 6, 7, *[0] * 6)))
    s.do(Counted((2, 1)))
    with refused("no_last_word"):
        s.decide("cancel_vote")
    s.decide("let_stand")
    assert s.dead == {s.boss}


# Cards


def test_green_mile_keeps_a_player_from_defence_for_a_day():
    s = table()
    s.vote_out(s.citizen, "green_mile", "spare", s.boss).until("accusation")
    with refused("unaccusable"):
        s.act(s.doctor, "accuse", s.boss)
    assert s.night().until("accusation").may(s.doctor, "accuse", s.boss)


def test_red_carpet_sends_one_straight_to_it():
    s = table()
    s.vote_out(s.citizen, "red_carpet", "summon", s.boss).vote({s.joker: 7})
    assert s.news("defendants").others == (s.boss, s.joker)
    assert s.night().vote({}).news("no_defendants")


def test_insomnia_skips_the_night():
    s = table()
    s.night(psychiatrist=("silence", s.boss))
    day = s.game.phase.number
    s.vote_out(s.citizen, "insomnia")
    assert (s.kind, s.game.phase.number, s.dead) == ("speech", day + 1, {s.citizen})
    assert s.seen(PhaseBegan)[-1].opening
    assert not s.public[s.boss].marks
    assert s.until("night").game.phase.number == day + 2


@pytest.mark.parametrize(("saved", "dead"), [(False, {11, 2}), (True, {11})])
def test_final_shot_picks_tonights_kill_in_the_mafias_place(saved, dead):
    s = table()
    s.vote_out(s.citizen, "final_shot", "aim", s.lecter)
    with refused("kill_taken"):
        s.act(s.boss, "kill", s.doctor)
    assert s.night(lecter=("shield", s.lecter), doctor=("heal", s.lecter if saved else None)).dead == dead
    assert s.nightfall().may(s.boss, "kill", s.doctor)


@pytest.mark.parametrize(
    ("drawer", "named", "role", "stays"),
    [
        ("citizen", "lecter", "lecter", True),
        ("citizen", "citizen2", "citizen", True),
        ("citizen", "lecter", "joker", False),
        ("boss", "mayor", "mayor", True),
        ("boss", "citizen", "citizen", False),
        ("boss", "lecter", "lecter", False),
    ],
)
def test_beautiful_mind_keeps_in_whoever_names_a_role_and_a_mafioso_must_name_a_town_power(
    drawer, named, role, stays
):
    s = table()
    s.vote_out(getattr(s, drawer), "beautiful_mind", "name_role", getattr(s, named), role)
    assert (s.dead == set()) is stays
    assert s.kind == "night"


def test_vertigo_fails_an_ability_and_votes_for_a_night_and_a_day_unannounced():
    s = table()
    s.vote_out(s.citizen, "vertigo").events.clear()
    s.act(s.citizen, "daze", s.professional)
    assert s.heard_by(s.professional) == s.heard_by(s.doctor)
    assert not s.news("card_played")
    s.night(professional=("shoot", s.boss))
    assert (s.dead, s.card(s.professional).uses) == ({s.citizen}, {"shoot": 2})
    s.vote({s.citizen2: 6})
    assert s.news("no_defendants").tally[0].votes == 6
    assert s.night(professional=("shoot", s.boss)).dead == {s.citizen, s.boss}


def test_a_moderator_is_told_whose_hand_not_to_count():
    s = table(mode=Mode.TABLE)
    at_the_table(s, "vertigo").decide("daze", s.doctor)
    assert moderator_view(s.until("accusation").game).void_votes == (s.doctor,)


def at_the_table(s, card):
    s.until("accusation").game.memory |= {"deck": (card,)}
    s.do(Counted((*[0] * 13, 7)))
    s.do(Counted((7,)))
    s.decide("card", "a")
    return s


def test_thirteenth_lie_is_for_a_table_alone_where_the_moderator_judges_it():
    s = at_the_table(table(mode=Mode.TABLE), "thirteenth_lie")
    s.decide("judge_lie", "yes")
    assert (s.news("lied").player, s.seen(Dusk)[-1].deaths[0].player) == (14, 14)
    assert "thirteenth_lie" not in table(cards=1).vote_out(14).game.memory["deck"]
    s = table(cards=1, mode=Mode.TABLE).until("accusation")
    s.do(Counted((*[0] * 13, 7)))
    s.do(Counted((7,)))
    assert len(s.game.memory["deck"]) == 7
