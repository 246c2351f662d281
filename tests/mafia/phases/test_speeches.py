import pytest

from bot.mafia.engine.speech import channel, should_delete
from bot.mafia.engine.views import moderator_view
from bot.mafia.model.commands import Leave, SetOption
from bot.mafia.model.refusals import Reason
from bot.mafia.model.ways import Mode
from tests.mafia.iranian_scenes import Evening
from tests.mafia.scenes import Lobby, refused


def day(scenario="takavar", **options):
    mafia = "godfather matador" if scenario == "godfather" else "boss nato"
    return Evening(scenario, mafia, citizens=8, **options)


def round_of(s):
    """Who has the floor, in turn, until the vote."""
    order = []
    while s.public.floor:
        order.append(s.subject)
        s.act(s.subject, "done")
    return order


def test_the_living_speak_in_seat_order_and_the_opener_moves_on_each_day():
    s = day()
    assert round_of(s) == list(range(1, 11))
    assert round_of(s.until("speech")) == [*range(2, 11), 1]
    s.night(boss=("kill", 3))
    assert round_of(s) == [*range(4, 11), 1, 2]


def test_in_godfather_the_opener_moves_two_seats():
    s = day("godfather")
    assert (s.subject, s.until("speech").subject, s.night().subject) == (1, 3, 5)


@pytest.mark.parametrize(
    ("options", "seconds"), [({}, 40), ({"speech_time": 20}, 20), ({"speech_time": 120}, 120)]
)
def test_a_speech_lasts_its_time_and_then_the_next_begins(options, seconds):
    s = day(**options).until("speech")
    assert (s.subject, s.seconds) == (2, seconds)
    s.wait(seconds)
    assert (s.kind, s.subject) == ("speech", 3)


@pytest.mark.parametrize("seconds", [19, 121, -1])
def test_other_lengths_are_refused(seconds):
    with refused(Reason.BAD_VALUE):
        Lobby(1).do(SetOption(1, "SPEECH-TIME", seconds))


def test_only_the_speaker_is_heard_and_may_end_the_speech():
    s = day().until("speech")
    assert [player for player in s.living if not should_delete(s.game, player)] == [2]
    assert channel(s.game, 2).kind == "day"
    with refused(Reason.ONLY_ACCUSED_SPEAKS):
        channel(s.game, 3)
    with refused("not_your_turn"):
        s.act(3, "done")


def test_no_speech_time_gives_free_talk_until_all_are_ready():
    s = day(speech_time=0).until("talk")
    assert not any(should_delete(s.game, player) for player in s.living)
    for player in s.living:
        assert s.kind == "talk"
        s.act(player, "ready")
    assert s.kind == "accusation"


def test_a_granted_challenge_follows_the_speech_and_lasts_thirty_seconds():
    s = day().until("speech")
    s.act(7, "challenge")
    s.act(8, "challenge")
    s.act(2, "grant", 8)
    assert (s.kind, s.subject) == ("speech", 2)
    s.act(2, "done")
    assert (s.kind, s.public.floor, s.seconds) == ("challenge", 8, 30)
    assert s.abilities(7) == set()
    s.expire()
    assert (s.kind, s.subject) == ("speech", 3)


def test_the_speaker_alone_grants_one_challenge_to_someone_who_asked():
    s = day().until("speech")
    with refused("did_not_ask"):
        s.act(2, "grant", 7)
    with refused("own_speech"):
        s.act(2, "challenge")
    s.act(7, "challenge")
    s.act(8, "challenge")
    with refused("not_your_turn"):
        s.act(8, "grant", 7)
    s.act(2, "grant", 7)
    with refused("did_not_ask"):
        s.act(2, "grant", 8)
    with refused("challenge_given"):
        s.act(8, "challenge")


def test_a_player_receives_one_challenge_a_day():
    s = day().until("speech")
    s.act(7, "challenge")
    s.act(2, "grant", 7)
    s.until("challenge").until("speech")
    with refused("had_challenge"):
        s.act(7, "challenge")
    assert s.night().may(7, "challenge")


def test_the_introductions_have_no_challenges_and_no_vote():
    s = day()
    with refused(Reason.WRONG_PHASE):
        s.act(5, "challenge")
    round_of(s)
    assert s.kind == "night"


def test_a_speaker_who_leaves_hands_the_floor_on():
    s = day().until("speech")
    s.do(Leave(3))
    s.do(Leave(2))
    assert (s.kind, s.subject) == ("speech", 4)


def test_someone_who_has_missed_two_days_votes_has_no_turn_until_they_ask_for_the_floor():
    s = day().until("speech")
    for player in (3, 4):
        s.give(player, days_missed=2)
    s.act(4, "challenge")
    assert round_of(s)[:3] == [2, 4, 5]


def test_a_moderator_gets_the_same_order_and_the_challenges_length():
    s = day(mode=Mode.TABLE)
    assert "challenge" not in s.public.figures
    s.until("talk")
    assert list(moderator_view(s.game).speakers.items()) == [(seat, 40) for seat in (*range(2, 11), 1)]
    assert s.public.figures == {"challenge": 30}
