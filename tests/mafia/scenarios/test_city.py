"""City Mafia, rule by rule."""

from collections import Counter

import pytest

from bot.mafia import SCENARIOS, Mode, Option, Reason, Wish, channel, moderator_view, public_view, setup
from bot.mafia.engine.offers import choices
from bot.mafia.engine.speech import should_delete
from bot.mafia.model.events import Announced, Dawn, RoleChanged, WishGranted
from tests.mafia.scenes import Lobby, Scene, choice, refused


class City(Scene):
    def __init__(self, roles, citizens=6, **options):
        super().__init__(roles, citizens, "city", **options)

    def dawn(self, **acts):
        """Plays the next night to its deadline: `dawn(don=("kill", 3))`. Returns the deaths that are told."""
        self.to("night")
        self.events.clear()
        for name, act in acts.items():
            self.act(getattr(self, name), *act)
        self.to("discussion")
        return self.seen(Dawn)[0].deaths

    def to(self, kind):
        """Everybody votes for nobody on the way, so that none is removed as idle."""
        while self.kind != kind and not self.game.over:
            self.everyone("vote") if self.kind == "candidate_vote" else self.expire()

    def hang(self, target):
        self.to("candidate_vote")
        self.act(target, "vote") if choice("vote") in choices(self.game, target) else None
        self.everyone("vote", target)
        self.everyone("confirm")


def test_a_round_is_a_minute_of_night_a_minute_of_talk_45_seconds_to_vote_and_30_to_confirm():
    scene, lengths = City("don"), []
    for _ in range(4):
        lengths.append((scene.kind, scene.game.phase.deadline - scene.now))
        if scene.kind == "candidate_vote":
            scene.act(scene.don, "vote", scene.citizen)
        scene.expire()
    assert lengths == [("night", 60), ("discussion", 60), ("candidate_vote", 45), ("confirmation", 30)]
    assert (scene.kind, scene.dead) == ("night", set())


def test_nobody_votes_during_the_talk():
    scene = City("don")
    scene.dawn()
    with refused(Reason.WRONG_PHASE):
        scene.act(scene.don, "vote", scene.citizen)


@pytest.mark.parametrize(("killer", "ability"), [("don", "kill"), ("commissar", "shoot"), ("maniac", "stab")])
def test_dawn_shows_the_role_and_whose_visit_killed(killer, ability):
    scene = City("don commissar maniac hobo")
    scene.dawn()
    (death,) = scene.dawn(**{killer: (ability, scene.hobo)})
    assert (death.player, death.role, death.killer) == (scene.hobo, "hobo", killer)


def test_a_victim_has_last_words():
    scene = City("don")
    scene.dawn(don=("kill", scene.citizen))
    assert scene.do(Wish(scene.citizen)) == [WishGranted(scene.citizen)]


def test_the_night_does_not_wait_for_sleepers_and_outsiders_are_quiet_in_it():
    scene, outsider = City("don"), 99
    assert should_delete(scene.game, outsider)
    scene.act(scene.don, "kill", scene.citizen)
    scene.wait(30)
    assert scene.kind == "discussion"
    assert not should_delete(scene.game, outsider)


def test_whoever_misses_two_days_of_votes_is_removed():
    scene = City("don")
    for _ in range(2):
        scene.to("candidate_vote")
        for player in scene.game.living[:-1]:
            scene.act(player.id, "vote")
        scene.expire()
    assert scene.dead == {scene.citizen6}


@pytest.mark.parametrize("players", range(4, 36))
def test_the_line_up(players):
    dealt_from = {
        "doctor": 4, "commissar": 6, "lucky": 6, "hobo": 8, "kamikaze": 10,
        "mistress": 11, "sergeant": 12, "maniac": 14, "lawyer": 16,
    }  # fmt: skip
    wanted = Counter(role for role, size in dealt_from.items() if players >= size)
    wanted += Counter(don=1, mafioso=players // 3 - 1)
    wanted += Counter(citizen=players - wanted.total())
    dealt = setup(Lobby(players, scenario="city").game)
    assert (dealt.counts, dealt.fault) == (wanted, None)
    assert SCENARIOS["city"].sizes == range(4, 36)


# The family


def test_the_dons_choice_prevails():
    scene = City("don mafioso mafioso")
    outvoted = ("kill", scene.citizen2)
    scene.dawn(don=("kill", scene.citizen), mafioso=outvoted, mafioso2=outvoted)
    assert scene.dead == {scene.citizen}
    scene.dawn(don=("kill",), mafioso=outvoted, mafioso2=outvoted)
    assert scene.dead == {scene.citizen}


def test_the_family_cannot_choose_its_own_but_does_not_know_the_lawyer():
    scene = City("don mafioso lawyer", citizens=3)
    offered = {each.player for each in choices(scene.game, scene.don)}
    assert offered == {scene.lawyer, scene.citizen, scene.citizen2, scene.citizen3, None}


def test_if_the_don_does_not_choose_the_most_votes_do():
    scene = City("don mafioso mafioso mafioso", citizens=7)
    second = ("kill", scene.citizen2)
    scene.dawn(mafioso=("kill", scene.citizen), mafioso2=second, mafioso3=second)
    assert scene.dead == {scene.citizen2}


def test_one_mafioso_succeeds_the_don_and_only_the_family_is_told():
    scene = City("don mafioso mafioso")
    scene.hang(scene.don)
    assert [scene.game[each].role for each in (scene.mafioso, scene.mafioso2)] == ["don", "mafioso"]
    assert [event.player for event in scene.seen(RoleChanged)] == [scene.mafioso]
    news = scene.seen(Announced)[-1]
    assert news in scene.heard_by(scene.mafioso2)
    assert news not in scene.heard_by(scene.citizen)
    scene.dawn(mafioso=("kill", scene.citizen), mafioso2=("kill", scene.citizen2))
    assert scene.dead == {scene.don, scene.citizen}


# The police


def test_the_commissar_checks_a_role_or_from_the_second_night_shoots_with_no_penalty():
    scene = City("don commissar")
    with refused(Reason.NOT_TONIGHT):
        scene.act(scene.commissar, "shoot", scene.don)
    scene.dawn(commissar=("check", scene.don))
    assert scene.found(scene.commissar).roles == ("don",)

    scene.to("night")
    scene.act(scene.commissar, "check", scene.don)
    scene.dawn(commissar=("shoot", scene.citizen))
    assert (scene.dead, scene.found(scene.commissar)) == ({scene.citizen}, None)


def test_the_sergeant_sees_the_checks_shares_the_chat_and_succeeds():
    scene = City("don commissar sergeant")
    assert [(mate.player, mate.role) for mate in scene.card(scene.sergeant).mates] == [(2, "commissar")]
    assert channel(scene.game, scene.sergeant).listeners == (scene.commissar,)
    assert channel(scene.game, scene.commissar).listeners == (scene.sergeant,)
    assert choices(scene.game, scene.sergeant) == (choice("sleep"),)

    scene.dawn(commissar=("check", scene.don), don=("kill", scene.commissar))
    assert scene.found(scene.sergeant).roles == ("don",)
    assert scene.found(scene.citizen) is None
    assert scene.card(scene.sergeant).role == "commissar"
    scene.dawn(sergeant=("shoot", scene.don))
    assert scene.winner == "town"


def test_at_a_table_the_police_wake_together_and_the_heir_answers():
    scene = City("don commissar sergeant", mode=Mode.TABLE)

    def police():
        return next(call for call in moderator_view(scene.game).calls if call.called.id == "police")

    assert (police().awake, police().actor) == ((scene.commissar, scene.sergeant), scene.commissar)
    scene.night().decide("vote", scene.commissar)
    scene.decide("confirm")
    assert (police().awake, police().actor) == ((scene.sergeant,), scene.sergeant)
    assert [ability.id for ability in police().abilities] == ["check", "shoot"]


# The Doctor and the Mistress


def test_a_heal_stops_every_attack_and_the_doctor_heals_himself_once():
    scene = City("don maniac doctor")
    scene.dawn(don=("kill", scene.doctor), maniac=("stab", scene.doctor), doctor=("heal", scene.doctor))
    assert scene.dead == set()
    scene.to("night")
    with refused("self_spent"):
        scene.act(scene.doctor, "heal", scene.doctor)


def test_the_mistress_blocks_and_her_guest_neither_speaks_nor_votes_for_a_day():
    scene = City("don mistress")
    assert scene.dawn(mistress=("block", scene.don), don=("kill", scene.citizen)) == ()
    assert scene.notices(scene.don) == ["seduced"]
    assert should_delete(scene.game, scene.don)
    with refused(Reason.NO_SAY):
        channel(scene.game, scene.don)
    scene.to("candidate_vote")
    assert scene.don not in public_view(scene.game).yet_to_vote
    with refused(Reason.NO_SAY):
        scene.act(scene.don, "vote", scene.mistress)
    scene.everyone("vote", scene.citizen)
    scene.act(scene.citizen, "vote")
    with refused(Reason.NO_SAY):
        scene.act(scene.don, "confirm")
    scene.everyone("refuse")

    with refused("twice_running"):
        scene.act(scene.mistress, "block", scene.don)
    scene.to("candidate_vote")
    assert scene.don in public_view(scene.game).yet_to_vote
    scene.to("night")
    scene.act(scene.mistress, "block", scene.don)


def test_a_heal_lifts_the_silence_and_not_the_block():
    scene = City("don mistress doctor")
    scene.dawn(mistress=("block", scene.don), doctor=("heal", scene.don), don=("kill", scene.citizen))
    assert (scene.dead, scene.seen(Dawn)[0].silenced) == (set(), ())
    scene.to("candidate_vote")
    scene.act(scene.don, "vote", scene.mistress)


# The others


def test_the_hobo_sees_who_visited():
    scene = City("don mafioso commissar hobo")
    target = scene.citizen
    scene.dawn(hobo=("watch", target), mafioso=("kill", target), commissar=("check", target))
    assert scene.found(scene.hobo).players == (scene.don, scene.commissar)


def lucky_games():
    return [City("don maniac doctor lucky", number=number) for number in range(40)]


def test_lucky_survives_a_single_attacker_half_the_time_and_once():
    survivors = [scene for scene in lucky_games() if not scene.dawn(don=("kill", scene.lucky))]
    assert 12 <= len(survivors) <= 28
    for scene in survivors:
        assert scene.notices(scene.lucky) == ["lucky"]
        scene.dawn(don=("kill", scene.lucky))
        assert scene.dead == {scene.lucky}


def test_luck_is_kept_when_healed_and_useless_against_two():
    for scene in lucky_games():
        scene.dawn(don=("kill", scene.lucky), doctor=("heal", scene.lucky))
        assert [status.trait for status in scene.game[scene.lucky].statuses] == ["luck"]
        (death,) = scene.dawn(don=("kill", scene.lucky), maniac=("stab", scene.lucky))
        assert death.killer == "don"


def test_a_hanged_kamikaze_takes_a_player_along_before_the_win_is_checked():
    scene = City("don kamikaze", citizens=2)
    scene.dawn(don=("kill", scene.citizen))
    scene.hang(scene.kamikaze)
    assert (scene.kind, scene.winner) == ("take_along", None)
    scene.act(scene.kamikaze, "last_shot", scene.don)
    assert scene.winner == "town"


def test_a_kamikaze_killed_at_night_takes_nobody():
    scene = City("don kamikaze")
    scene.act(scene.don, "kill", scene.kamikaze)
    scene.expire()
    assert scene.kind == "discussion"


def test_the_lawyers_client_checks_as_a_citizen_for_one_night():
    scene = City("don commissar lawyer")
    assert scene.card(scene.lawyer).mates == scene.card(scene.don).mates == ()
    with refused(Reason.NIGHT_SILENCE):
        channel(scene.game, scene.lawyer)
    scene.dawn(lawyer=("defend", scene.don), commissar=("check", scene.don))
    assert scene.found(scene.commissar).roles == ("citizen",)
    scene.dawn(commissar=("check", scene.don))
    assert scene.found(scene.commissar).roles == ("don",)


def test_the_lawyer_counts_as_town_and_wins_with_the_mafia():
    scene = City("don lawyer", citizens=2)
    scene.dawn(don=("kill", scene.citizen))
    assert scene.winner is None
    scene.hang(scene.citizen2)
    assert (scene.winner, scene.game.ending.co_winners) == ("mafia", (scene.lawyer,))


def test_the_town_wins_with_mafia_and_maniac_dead_whether_the_lawyer_lives_or_not():
    scene = City("don maniac lawyer")
    scene.hang(scene.don)
    assert scene.winner is None
    scene.hang(scene.maniac)
    assert (scene.winner, scene.game.ending.co_winners) == ("town", ())


def test_parity_is_not_enough_while_the_maniac_lives():
    scene = City("don mafioso maniac", citizens=2)
    scene.dawn(don=("kill", scene.citizen))
    assert scene.winner is None
    scene.dawn(don=("kill", scene.maniac))
    assert scene.winner == "mafia"


@pytest.mark.parametrize("citizens", [2, 3])
def test_the_maniac_wins_alone_or_facing_one_townsperson(citizens):
    scene = City("don maniac", citizens=citizens)
    scene.dawn(don=("kill", scene.citizen), maniac=("stab", scene.citizen2))
    assert scene.winner is None
    scene.dawn(maniac=("stab", scene.don))
    assert (scene.winner, len(scene.game.living)) == ("maniac", citizens - 1)


def test_if_the_last_two_kill_each_other_it_is_a_draw():
    scene = City("don maniac", citizens=2)
    scene.dawn(don=("kill", scene.citizen), maniac=("stab", scene.citizen2))
    scene.dawn(don=("kill", scene.maniac), maniac=("stab", scene.don))
    assert scene.winner == "draw"


def test_a_hanged_jester_wins_too():
    scene = City("don jester")
    scene.hang(scene.jester)
    scene.hang(scene.don)
    assert (scene.winner, scene.game.ending.co_winners) == ("town", (scene.jester,))


def test_the_host_may_choose_another_vote():
    scene = City("don", voting="open")
    scene.expire()
    assert (scene.kind, scene.game.rules[Option.DAY_TIME]) == ("vote", 60)
