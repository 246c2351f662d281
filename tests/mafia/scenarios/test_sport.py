"""Sport Mafia, rule by rule. Seats 1 to 6 are Citizens, 7 the Sheriff, 8 and 9 mafiosi and 10 the Don."""

import copy
import itertools

import pytest

from bot.mafia import Leave, Mode, Proceed, Reason, SetComputers, Start, Wish, channel, moderator_view, setup
from bot.mafia.engine.speech import should_delete
from bot.mafia.engine.views import changed_views, public_view, seat_view
from bot.mafia.model.commands import Counted, Touch
from bot.mafia.model.events import Announced, Dawn, Dusk, PhaseBegan
from tests.mafia.scenes import Lobby, Scene, refused

SHERIFF, DON = 7, 10
BLACK = (8, 9, DON)


class Sport(Scene):
    def __init__(self, **options):
        super().__init__("citizen " * 6 + "sheriff mafioso mafioso don", 0, "sport", **options)

    def to(self, kind):
        while self.kind != kind and not self.game.over:
            self.do(Touch())  # or so long a game with no input would lapse
            self.do(Proceed()) if self.game.rules.way.moderated else self.expire()
        return self

    def speeches(self, *nominees):
        """The next day's, in which the first speakers nominate these. Returns the speakers."""
        self.to("nominating_turn")
        speakers, nominees = [], list(nominees)
        while self.kind == "nominating_turn":
            speakers.append(self.speaker)
            if nominees:
                self.act(self.speaker, "nominate", nominees.pop(0))
            self.act(self.speaker, "done")
        return speakers

    def vote(self, *targets):
        """One for each of the living in turn."""
        for voter, target in zip(self.game.living, targets, strict=True):
            self.act(voter.id, "vote", target)

    def vote_out(self, target):
        other = next(player.id for player in self.game.living if player.id != target)
        self.speeches(other, target)
        self.expire()

    def next_night(self):
        while not self.game.over and (self.kind != "night" or self.game.phase.number == 1):
            self.expire()
        self.events.clear()

    def shoot(self, *targets):
        """One target for the whole team, or one for each of them."""
        self.next_night()
        living = [player for player in BLACK if self.game[player].alive]
        for shooter, target in zip(living, targets if targets[1:] else targets * 3, strict=False):
            self.act(shooter, "kill", target)
        self.expire()

    @property
    def speaker(self):
        return self.game.phase.subject

    @property
    def seconds(self):
        return self.game.phase.deadline - self.now

    def noted(self, *wordings):
        lines = (line for line in self.game.protocol if line.wording in wordings)
        return [(line.wording, line.about, line.by + line.hands, line.number) for line in lines]


def test_it_takes_exactly_ten_with_a_sheriff_two_mafiosi_and_a_don():
    assert setup(Lobby(10, scenario="sport").game).counts == {
        "citizen": 6,
        "sheriff": 1,
        "mafioso": 2,
        "don": 1,
    }
    for players in (9, 11):
        assert setup(Lobby(players, scenario="sport").game).fault.number == 10


# The first night


@pytest.mark.parametrize("pace", ["relaxed", "fast"])
def test_the_black_team_confers_for_a_minute_on_the_first_night_when_nobody_acts(pace):
    scene = Sport(pace=pace)
    assert channel(scene.game, DON).listeners == (8, 9)
    for player, ability in [(8, "kill"), (DON, "seek"), (SHERIFF, "check")]:
        with refused(Reason.NOT_TONIGHT):
            scene.act(player, ability, 1)
    scene.wait(59)
    assert scene.kind == "night"
    scene.wait(1)
    assert scene.kind == "nominating_turn"


def test_they_never_confer_again():
    scene = Sport()
    scene.next_night()
    for player in BLACK:
        with refused(Reason.NIGHT_SILENCE):
            channel(scene.game, player)


# The speeches


def test_speeches_last_a_minute_and_only_the_speaker_is_heard():
    scene = Sport().to("nominating_turn")
    assert (scene.speaker, scene.seconds) == (1, 60)
    assert [should_delete(scene.game, player) for player in (1, 2)] == [False, True]


def test_seat_1_opens_and_then_each_day_the_next_living_seat():
    scene = Sport()
    assert scene.speeches() == list(range(1, 11))
    scene.shoot(2)
    assert scene.speeches() == [*range(3, 11), 1]
    assert scene.speeches() == [*range(4, 11), 1, 3]


def test_only_the_speaker_nominates_and_only_one_player():
    scene = Sport().to("nominating_turn")
    with refused("not_your_turn"):
        scene.act(2, "nominate", 5)
    scene.act(1, "nominate", 5)
    with refused("one_nomination"):
        scene.act(1, "nominate", 6)
    scene.act(1, "done")
    with refused("already_nominated"):
        scene.act(2, "nominate", 5)
    scene.act(2, "nominate", 3)
    assert public_view(scene.game).phase.candidates == (5, 3)


def test_in_free_talk_anyone_nominates_once():
    scene = Sport(speech_time=0).to("nominating")
    scene.act(4, "nominate", 5)
    scene.act(2, "nominate", 3)
    with refused("one_nomination"):
        scene.act(4, "nominate", 6)
    scene.everyone("ready")
    assert (scene.kind, scene.game.phase.candidates) == ("nominee_vote", (5, 3))


@pytest.mark.parametrize(("nominees", "news"), [((), "no_nominee"), ((5,), "lone_nominee")])
def test_no_nominee_is_no_vote_and_on_the_first_day_nor_is_one(nominees, news):
    scene = Sport()
    scene.speeches(*nominees)
    assert (scene.kind, scene.dead, scene.seen(Announced)[-1].news) == ("night", set(), news)


def test_on_a_later_day_a_lone_nominee_leaves():
    scene = Sport()
    scene.speeches()
    scene.speeches(5)
    assert scene.dead == {5}


# The vote


def test_everyone_has_one_vote_for_a_nominee_and_a_missing_one_goes_to_the_last():
    scene = Sport()
    scene.speeches(5, 3)
    with refused(Reason.BAD_TARGET):
        scene.act(1, "vote", 4)
    with refused(Reason.BAD_VALUE):
        scene.act(1, "vote")
    for voter in (1, 2, 3, 4):
        scene.act(voter, "vote", 3)
        scene.act(voter, "vote", 5)
    scene.expire()
    assert scene.dead == {3}
    assert scene.noted("votes") == [("votes", (5,), (1, 2, 3, 4), 4), ("votes", (3,), (5, 6, 7, 8, 9, 10), 6)]


def test_the_tied_speak_for_30_seconds_and_vote_again_while_the_tie_shrinks():
    scene = Sport()
    scene.speeches(4, 2, 3, 1)
    for ballots, tied in [((2, 2, 2, 3, 3, 3, 4, 4, 4, 1), [4, 2, 3]), ((2,) * 5 + (4,) * 5, [4, 2])]:
        scene.vote(*ballots)
        for speaker in tied:
            assert (scene.kind, scene.speaker, scene.seconds) == ("tie_speech", speaker, 30)
            scene.expire()
        assert (scene.kind, list(scene.game.phase.candidates)) == ("revote", tied)
    scene.vote(*(2,) * 6, *(4,) * 4)
    assert scene.dead == {2}


def split_twice(scene, one, other):
    scene.speeches(one, other)
    for kind in ("nominee_vote", "revote"):
        scene.to(kind).vote(*(one,) * 5, *(other,) * 5)
    assert scene.kind == "vote_on_all"


@pytest.mark.parametrize(("ayes", "dead"), [(6, {2, 4}), (5, set())])
def test_then_a_strict_majority_may_put_them_all_out(ayes, dead):
    scene = Sport()
    split_twice(scene, 4, 2)
    for voter in range(1, ayes + 1):
        scene.act(voter, "all_leave")
    scene.expire()
    assert scene.dead == dead
    assert len(scene.seen(Dusk)) == 1


def test_all_the_living_cannot_be_put_out():
    scene, everyone = Sport(), range(1, 11)
    scene.speeches(*everyone)
    scene.vote(*everyone)
    scene.to("revote").vote(*everyone)
    assert (scene.kind, scene.dead) == ("night", set())


def test_a_nominee_who_leaves_during_the_vote_is_passed_over():
    scene = Sport()
    scene.speeches(4, 2, 3)
    scene.act(1, "vote", 3)
    scene.do(Leave(3))
    scene.expire()
    assert scene.dead == {3, 2}


@pytest.mark.parametrize("mode", [Mode.GROUP, Mode.PRIVATE])
def test_whoever_leaves_has_a_minutes_farewell_and_no_role_is_shown(mode):
    scene = Sport(mode=mode)
    split_twice(scene, 4, 2)
    scene.everyone("all_leave")
    assert [death.role for death in scene.seen(Dusk)[0].deaths] == [None, None]
    for leaver, other in [(4, 2), (2, 4)]:
        assert (scene.kind, scene.speaker, scene.seconds) == ("farewell", leaver, 60)
        assert SHERIFF in channel(scene.game, leaver).listeners
        assert SHERIFF not in channel(scene.game, other).listeners
        assert not should_delete(scene.game, leaver)
        scene.act(leaver, "done")
    scene.shoot(5)
    assert (scene.kind, scene.speaker) == ("farewell", 5)
    with refused(Reason.NO_WISH):
        scene.do(Wish(5))


def test_the_dead_cannot_prompt_a_best_move_or_a_farewell():
    scene = Sport()
    scene.vote_out(SHERIFF)
    scene.shoot(3)
    for kind, listeners in [("best_move", ()), ("farewell", ()), ("nominating_turn", (3,))]:
        assert channel(scene.to(kind).game, SHERIFF).listeners == listeners


# The night


@pytest.mark.parametrize(
    ("shots", "dead"),
    [((3, 3, 3), {3}), ((3, 3, 4), set()), ((3, 3, None), set()), ((3, 3), set()), ((8,), {8})],
)
def test_the_shot_hits_only_if_all_name_the_same_player(shots, dead):
    scene = Sport()
    scene.shoot(*shots)
    assert scene.dead == dead


def test_a_black_player_who_is_out_is_not_needed_for_a_hit():
    scene = Sport()
    scene.vote_out(9)
    scene.shoot(3, 3)
    assert scene.dead == {9, 3}


@pytest.mark.parametrize("pace", ["relaxed", "fast"])
def test_nothing_that_the_others_see_depends_on_a_shot_nor_does_the_nights_length(pace):
    evening = Sport(pace=pace)
    evening.next_night()
    seen = set()
    for shots in itertools.product((3, 4, None), repeat=2):
        scene = copy.deepcopy(evening)
        for shooter, target in zip((8, 9), shots, strict=True):
            before = scene.game
            events = scene.act(shooter, "kill", target)
            assert changed_views(before, scene.game, events) == {shooter}
        assert scene.heard_by(DON) == []
        assert seat_view(scene.game, DON) == seat_view(evening.game, DON)
        assert public_view(scene.game) == public_view(evening.game)
        scene.act(DON, "kill", 3)
        scene.everyone("sleep")
        while scene.kind == "night":
            scene.wait(1)
        seen.add(scene.now)
    assert len(seen) == 1


@pytest.mark.parametrize(
    ("target", "to_don", "to_sheriff"),
    [(SHERIFF, "sheriff", None), (1, "not_sheriff", "red"), (8, None, "black")],
)
def test_the_don_seeks_the_sheriff_who_checks_a_colour_and_both_hear_after_the_shot(
    target, to_don, to_sheriff
):
    scene = Sport()
    scene.next_night()
    scene.act(DON, "seek", target if to_don else None)
    scene.act(SHERIFF, "check", target if to_sheriff else None)
    assert scene.found(DON) is scene.found(SHERIFF) is None
    scene.expire()
    found = [scene.found(player) for player in (DON, SHERIFF)]
    assert [each and each.wording for each in found] == [to_don, to_sheriff]


def test_tonights_victim_still_checks():
    scene = Sport()
    scene.next_night()
    scene.act(SHERIFF, "check", DON)
    scene.shoot(SHERIFF)
    assert (scene.dead, scene.found(SHERIFF).wording) == ({SHERIFF}, "black")


@pytest.mark.parametrize("number", range(5))
def test_computer_players_shoot_in_the_order_that_their_team_is_told(number):
    table = Lobby(1, scenario="sport", number=number)
    table.do(SetComputers(1, 9))
    table.do(Start(1))
    (news,) = table.seen(Announced)
    black = [player for player in table.game.players if player.role in ("mafioso", "don")]
    assert news.audience.faction == "mafia"
    assert {*news.others, *(player.id for player in black)} == {player.id for player in table.game.players}
    while not table.game.nights[1:]:
        table.wait(3)
    voted_out = [death.player for death in table.seen(Dusk)[0].deaths]
    due = next(player for player in news.others if player not in voted_out)
    shots = [deed for deed in table.game.nights[1].deeds if deed.ability == "kill"]
    assert {deed.aimed for deed in shots} == {(due,)}


# The best move


@pytest.mark.parametrize(
    ("victim", "named", "right", "bonus"),
    [
        (3, (8, 9, DON), 3, ["full_bonus"]),
        (3, (1, 8, DON), 2, ["half_bonus"]),
        (3, (1, 2, 8), 1, []),
        (8, (1, 9, DON), 2, []),
    ],
)
def test_the_first_victim_names_three_suspects_and_the_ending_scores_it(victim, named, right, bonus):
    scene = Sport()
    scene.shoot(victim)
    assert (scene.kind, scene.speaker) == ("best_move", victim)
    with refused("not_your_turn"):
        scene.act(4, "best_move", *named)
    events = scene.act(victim, "best_move", *named)
    assert Announced("best_move", victim, others=named) in events
    assert (scene.kind, scene.speaker) == ("farewell", victim)
    assert scene.noted("best_move") == [("best_move", named, (victim,), right)]
    assert [line[0] for line in scene.noted("full_bonus", "half_bonus")] == bonus


def test_it_may_name_the_one_player_who_left_on_the_first_day():
    scene = Sport()
    scene.vote_out(9)
    scene.shoot(3)
    scene.act(3, "best_move", 8, 9, DON)
    assert scene.noted("best_move")[0][3] == 3


def test_there_is_none_after_two_have_left_on_the_first_day_or_for_a_later_victim():
    two_left, missed = Sport(), Sport()
    split_twice(two_left, 4, 2)
    two_left.everyone("all_leave")
    missed.shoot(3, 4, 5)
    for scene in (two_left, missed):
        scene.shoot(3)
        assert [event.phase.kind for event in scene.seen(PhaseBegan)] == ["farewell"]


# Winning


def test_red_wins_with_no_black_left_and_the_ending_has_the_protocol():
    scene = Sport()
    scene.vote_out(8)
    scene.next_night()
    scene.act(SHERIFF, "check", 9)
    scene.act(DON, "seek", 1)
    scene.shoot(3, 4)
    scene.vote_out(9)
    scene.vote_out(DON)
    assert scene.winner == "town"
    lines = [
        (line.half, line.wording, line.about, line.by + line.hands) for line in scene.game.ending.protocol
    ]
    assert lines[:10] == [
        (2, "nominated", (1,), (1,)),
        (2, "nominated", (8,), (2,)),
        (2, "nominee_vote", (), ()),
        (2, "votes", (1,), ()),
        (2, "votes", (8,), tuple(range(1, 11))),
        (3, "shot", (3,), (9,)),
        (3, "shot", (4,), (DON,)),
        (3, "miss", (), ()),
        (3, "not_sheriff", (1,), (DON,)),
        (3, "black", (9,), (SHERIFF,)),
    ]


def test_black_wins_at_parity():
    scene = Sport()
    scene.vote_out(1)
    scene.shoot(2)
    scene.vote_out(3)
    assert scene.winner is None
    scene.shoot(4)
    assert scene.winner == "mafia"


@pytest.mark.parametrize(("first_victim", "last_night"), [(None, 4), (3, 5)])
def test_three_nights_and_the_days_between_with_nobody_out_are_a_draw(first_victim, last_night):
    scene = Sport()
    scene.shoot(first_victim)
    scene.to("ended")
    assert (scene.winner, scene.seen(Dawn)[-1].number) == ("draw", last_night)
    assert scene.seen(Dusk)[-1].number == last_night - 1


# A judge's table


def test_a_judge_enters_nominations_hands_one_shot_for_the_team_and_the_best_move():
    scene = Sport(mode=Mode.TABLE).to("nominating")
    assert moderator_view(scene.game).speakers == dict.fromkeys(range(1, 11), 60)
    scene.act(1, "nominate", 5)
    scene.act(2, "nominate", 3)
    scene.do(Proceed())
    scene.do(Counted((5, 0)))
    assert (scene.kind, moderator_view(scene.game).speakers) == ("revote", {5: 30, 3: 30})
    scene.do(Counted((4, 0)))
    assert (scene.dead, moderator_view(scene.game).speakers) == ({3}, {3: 60})

    scene.do(Proceed())
    calls = moderator_view(scene.game).calls
    assert [[each.id for each in call.abilities] for call in calls] == [["kill"], ["seek"], ["check"]]
    scene.act(calls[0].actor, "kill", 1)
    scene.do(Proceed())
    scene.decide("best_move", 8, 9, 2)
    assert (scene.dead, scene.kind) == ({3, 1}, "farewell")


def test_a_judge_goes_on_if_every_nominee_is_removed_during_the_vote():
    scene = Sport(mode=Mode.TABLE).to("nominating")
    scene.act(1, "nominate", 5)
    scene.act(2, "nominate", 3)
    scene.do(Proceed())
    for nominee in (5, 3):
        scene.do(Leave(nominee))
    assert moderator_view(scene.game).poll is None
    scene.do(Proceed())
    assert (scene.kind, scene.dead) == ("night", {3, 5})
