"""The rules of secrecy, which the property tests and the scenarios' benchmark hold every step to."""

from unittest.mock import patch

from bot.mafia.engine.speech import recipients, should_delete
from bot.mafia.engine.statuses import is_confined
from bot.mafia.engine.views import public_view, seat_view
from bot.mafia.model.abilities import When
from bot.mafia.model.events import (
    Announced,
    CameBack,
    Chose,
    Closed,
    Dawn,
    Departed,
    Died,
    Dusk,
    Ended,
    Extended,
    Found,
    HostChanged,
    LastCall,
    MotionBacked,
    Notified,
    Overdue,
    PhaseBegan,
    RoleChanged,
    RoleDealt,
    Said,
    Started,
    Team,
    TieBroken,
    VerdictReached,
    WentAway,
    WishGranted,
)
from bot.mafia.model.options import Option
from bot.mafia.model.scenario import role_of, scenario_of
from bot.mafia.model.state import Game
from bot.mafia.model.statements import Saying
from tests.mafia.random_play import with_other_secrets

PUBLIC = (
    Started | Departed | HostChanged | WentAway | CameBack | MotionBacked | PhaseBegan | LastCall
    | Extended | Overdue | VerdictReached | Dusk | Dawn | WishGranted | Ended | Closed
)  # fmt: skip
SEALED = {"trust", "swap_faces", "aim", "daze", "overrule", "cancel_vote", "let_stand"}


def faction(game, player):
    return role_of(game, game[player]).faction


def may_hear(game, listener, event):
    """The rules of secrecy, written apart from the audiences that they check."""
    if not game.rules[Option.REVEAL] and any(death.role for death in getattr(event, "deaths", ())):
        return False
    match event:
        case Chose(player, choice):
            voted_on = (each.id for each in faction(game, player).abilities if each.team_vote)
            shared = choice.ability in voted_on
            team_mate = listener.alive and faction(game, listener.id) is faction(game, player)
            ballot = scenario_of(game).ability[choice.ability].when is When.BALLOT
            sealed = choice.ability in SEALED or (choice.ability, game.rules.scenario) == ("vote", "nights")
            return team_mate if shared else listener.id == player or (ballot and not sealed)
        case Found(player) | Notified(player) | RoleDealt(player) | RoleChanged(player) | Died(player):
            return listener.id == player
        case Announced("shooting_order"):
            return faction(game, listener.id).hostile
        case Announced("bought" | "faces_swapped" | "peeked"):
            return listener.alive and faction(game, listener.id).id == "mafia"
        case Announced(news, player):
            return news not in ("recruited", "succeeded") or faction(game, listener.id) is faction(
                game, player
            )
        case Said(statement):
            in_team = listener.alive and faction(game, listener.id) is faction(game, statement.speaker)
            return in_team or statement.saying is not Saying.PROPOSE
        case TieBroken(tie):
            return not tie.at_night
    return isinstance(event, PUBLIC)


def listeners(game, audience):
    """As if computer players were people, so that a game of them alone is checked too."""
    seated = property(lambda game: [player for player in game.players if not player.gone])
    with patch.object(Game, "people", seated):
        return [game[each] for each in recipients(game, audience)]


def assert_no_leak(before, game, events):
    for event in events:
        assert all(may_hear(game, each, event) for each in listeners(game, event.audience)), event
    if not events or game.over:
        return
    other = with_other_secrets(game)
    assert public_view(other) == public_view(game)
    assert all(should_delete(other, p.id) == should_delete(game, p.id) for p in game.players)
    if before.phase != game.phase:
        assert_seats_know_only_their_own(game)
    elif game.phase.is_night:
        assert_teams_hear_and_see_only_their_own(game)


def assert_teams_hear_and_see_only_their_own(game):
    """Where there are two, neither's chat or tally has a member of the other in it."""
    plotters = [player for player in game.living if faction(game, player.id).abilities]
    teams = {faction(game, player.id): player for player in plotters if not is_confined(game, player)}
    for team, member in teams.items() if len(teams) > 1 else ():
        voters = [voter for count in seat_view(game, member.id).team_tally for voter in count.voters]
        hearers = [each.id for each in listeners(game, Team(team.id))]
        assert all(faction(game, each) is team for each in (*voters, *hearers))


def assert_seats_know_only_their_own(game):
    for player in game.players:
        view, own = seat_view(game, player.id), role_of(game, player)
        for mate in view.card.mates:
            theirs = role_of(game, game[mate.player])
            in_circle = (
                own.circle and theirs.circle == own.circle and mate.role == (own.circle.shown_as or theirs.id)
            )
            assert in_circle or (own.faction.team and theirs.faction is own.faction)
        team = [mate.player for mate in view.card.mates]
        assert seat_view(with_other_secrets(game, keep=[player.id, *team]), player.id) == view
