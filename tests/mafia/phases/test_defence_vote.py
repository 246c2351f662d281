import pytest

from bot.mafia.engine.views import moderator_view
from bot.mafia.formats.proof import replay_proof
from bot.mafia.model.commands import Counted, Leave
from bot.mafia.model.events import Dusk, Ended, TieBroken
from bot.mafia.model.refusals import Reason
from bot.mafia.model.state import Fate
from bot.mafia.model.ways import Mode
from tests.mafia.iranian_scenes import Evening
from tests.mafia.scenes import refused


def table(size=9, **options):
    return Evening("godfather", "godfather matador", citizens=size - 2, **options)


@pytest.mark.parametrize(
    ("size", "setting", "needed"),
    [(9, "half", 4), (10, "half", 5), (9, "majority", 5), (10, "majority", 6), (9, "low", 3), (10, "low", 4)],
)
def test_whoever_reaches_the_threshold_defends(size, setting, needed):
    s = table(size, defence_votes=setting).vote({3: needed, 4: needed - 1, 5: needed + 1})
    assert s.news("defendants").others == (3, 5)
    assert (s.kind, s.public.floor, s.seconds) == ("defence", 3, 40)
    s.act(3, "rest")
    assert s.public.floor == 5


def test_the_threshold_is_half_by_default_and_never_under_one():
    assert table().until("accusation").public.figures == {"needed": 4}
    s = Evening("nights", "boss", defence_votes="low")
    for player in (4, 5, 6, 7):
        s.do(Leave(player))
    assert s.until("accusation").public.figures == {"needed": 1}


def test_the_first_round_is_open_and_a_second_tap_takes_a_vote_back():
    s = table().until("accusation")
    for target in (4, 5, 6, 5):
        s.act(3, "accuse", target)
    assert [(count.choice.targets, count.voters) for count in s.public.tally] == [((4,), (3,)), ((6,), (3,))]
    with refused(Reason.NOT_YOURSELF):
        s.act(3, "accuse", 3)
    s.expire()
    assert [count.voters for count in s.news("no_defendants").tally] == [(3,), (3,)]
    assert (s.kind, s.dead) == ("night", set())


@pytest.mark.parametrize(("votes", "dead"), [(4, {3}), (3, set())])
def test_a_lone_defendant_leaves_on_the_same_threshold(votes, dead):
    s = table().vote({3: 8}).until("lone_vote")
    with refused("defendant"):
        s.act(3, "stay")
    for voter in range(4, 4 + votes):
        s.act(voter, "out")
    s.expire()
    assert (s.kind, s.dead) == ("night", dead)


def test_among_several_each_has_one_vote_and_a_single_vote_is_enough():
    s = table().vote({3: 4, 4: 4}).until("final_vote")
    with refused("defendant"):
        s.act(3, "vote", 4)
    with refused(Reason.BAD_TARGET):
        s.act(5, "vote", 6)
    s.act(5, "vote", 3)
    s.act(5, "vote", 4)
    s.act(6, "vote")
    s.act(7, "vote")
    s.expire()
    assert s.dead == {4}
    assert [(death.fate, death.role) for death in s.seen(Dusk)[-1].deaths] == [(Fate.LYNCHED, None)]


def test_with_no_vote_in_the_second_round_nobody_leaves():
    s = table().vote({3: 4, 4: 4}).until("night")
    assert (s.dead, s.seen(TieBroken)) == (set(), [])


def test_the_roller_settles_a_tie():
    leavers = set()
    for number in range(8):
        s = table(number=number).vote({3: 4, 4: 4, 5: 4}).until("final_vote")
        s.act(6, "vote", 3)
        s.act(7, "vote", 4)
        s.expire()
        assert s.dead == {s.seen(TieBroken)[0].tie.picked}
        leavers |= s.dead
    assert leavers == {3, 4}


def test_defendants_vote_when_nobody_else_could():
    s = table().vote(dict.fromkeys(range(1, 10), 8)).until("final_vote")
    s.act(3, "vote", 4)
    s.expire()
    assert s.dead == {4}


def test_a_defendant_who_leaves_makes_the_other_a_lone_one():
    s = table().vote({3: 4, 4: 4})
    s.do(Leave(4))
    s.act(3, "rest")
    assert (s.kind, s.subject) == ("lone_vote", 3)


def test_so_does_one_who_leaves_during_the_second_round():
    s = table().vote({3: 4, 4: 4}).until("final_vote")
    s.act(5, "vote", 3)
    s.do(Leave(4))
    assert (s.kind, s.subject, s.dead) == ("lone_vote", 3, {4})


def test_a_moderator_counts_both_rounds():
    s = table(mode=Mode.TABLE).until("accusation")
    poll = moderator_view(s.game).poll
    assert (poll.needed, poll.one_each) == (4, False)
    s.do(Counted((0, 0, 8, 4, 3, 0, 0, 0, 0)))
    assert (moderator_view(s.game).speakers, moderator_view(s.game).poll.voters) == ({3: 40, 4: 40}, 7)
    s.do(Counted((1, 2)))
    assert s.dead == {4}


def test_a_secret_vote_names_no_voter_in_its_news():
    s = table(secret_vote=1).vote({3: 4})
    assert [(count.votes, count.voters) for count in s.news("defendants").tally] == [(4, ())]


# Last-move cards


def draw(s, player, place):
    """The card at this place, played by nobody's choice."""
    s.vote_out(player)
    s.act(player, "card", place)
    s.until("night")
    return s.news("card_drawn").terms[0].removeprefix("mafia.phase.")


def test_each_card_is_used_once_and_the_proof_shows_the_deck():
    s = table(20, cards=1)
    drawn = {place: draw(s, player, place) for player, place in zip(range(3, 8), "cabed", strict=True)}
    assert len(set(drawn.values())) == 5
    s.vote_out(1).vote_out(2)
    assert replay_proof(s.game.ending.proof).decks == [("cards", [drawn[place] for place in "abcde"])]


def test_a_card_that_has_been_drawn_cannot_be_picked_and_only_the_drawer_picks():
    s = table(cards=1)
    draw(s, 3, "b")
    s.vote_out(4)
    assert [offer.options for offer in s.public.ballots] == [(("a", "c", "d", "e"),)]
    with refused("not_your_turn"):
        s.act(5, "card", "a")


def test_the_deck_differs_from_game_to_game():
    assert len({draw(table(cards=1, number=number), 3, "a") for number in range(8)}) > 2


def test_a_drawer_who_does_not_answer_draws_the_first_card_and_wastes_it():
    s = table()
    s.game.memory |= {"deck": ("handcuffs", "face_off")}
    s.vote_out(3).until("handcuffs").until("night")
    assert s.news("card_lapsed")
    assert s.dead == {3}
    assert not any(seat.marks for seat in s.public.seats)


def test_the_win_is_checked_after_the_card():
    s = Evening("godfather", "godfather").vote_out(1, "face_off")
    assert not s.seen(Ended)
    s.act(1, "swap_faces", 2)
    assert (s.winner, s.dead, s.game[2].role) == (None, {1}, "godfather")


def test_cards_can_be_turned_off():
    assert table(cards=0).vote_out(3).kind == "night"


# Chaos


def chaos(**options):
    """Between the Godfather, 2 and 3."""
    s = Evening("godfather", "godfather", **options).until("night")
    for player in (5, 6, 7):
        s.do(Leave(player))
    return s.night(godfather=("kill", 4))


def test_three_left_talk_for_three_minutes_and_then_trust_in_secret():
    s = chaos()
    assert (s.kind, s.seconds, s.public.floor) == ("chaos", 180, None)
    s.until("trust").events.clear()
    s.act(2, "trust", 3)
    assert (s.public.tally, s.public.yet_to_vote, s.heard_by(1), s.heard_by(3)) == ((), (), [], [])
    with refused(Reason.NOT_YOURSELF):
        s.act(3, "trust", 3)


@pytest.mark.parametrize(("trusted", "hand", "winner"), [(2, 3, "town"), (2, 1, "mafia"), (1, 3, "mafia")])
def test_the_most_trusted_shakes_a_hand_and_that_decides(trusted, hand, winner):
    s = chaos().until("trust")
    for player in s.living:
        s.act(player, "trust", 3 if player == trusted else trusted)
    assert (s.kind, s.subject) == ("handshake", trusted)
    s.act(trusted, "shake", hand)
    assert s.winner == winner


def test_the_roller_picks_among_the_equally_trusted_and_for_a_hand_not_offered():
    s = chaos().until("trust")
    for player, trusted in ((1, 2), (2, 3), (3, 1)):
        s.act(player, "trust", trusted)
    tie = s.seen(TieBroken)[0].tie
    assert (tie.candidates, tie.picked) == ((1, 2, 3), s.subject)
    s.expire()
    assert s.news("handshake").others == (s.seen(TieBroken)[1].tie.picked,)
    assert s.winner


def test_a_vote_that_leaves_three_brings_chaos_with_no_night():
    s = Evening("godfather", "godfather").until("night")
    for player in (5, 6, 7):
        s.do(Leave(player))
    assert s.vote_out(4).kind == "chaos"


def test_a_moderator_counts_the_trust_and_enters_the_handshake():
    s = chaos(mode=Mode.TABLE).until("trust")
    s.do(Counted((0, 2, 1)))
    s.decide("shake", 3)
    assert s.winner == "town"
