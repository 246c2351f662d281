"""What the public, each seat and a moderator know of a game, and whose knowledge a step has changed."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.mafia.engine.acting import may_wish
from bot.mafia.engine.knowledge import announcement, card, dead_may_return, obituary
from bot.mafia.engine.offers import chosen, offer, offers
from bot.mafia.engine.secret_votes import is_secret_vote, view_without_voters
from bot.mafia.engine.speech import floor_holder, recipients
from bot.mafia.engine.statuses import has_void_vote, is_silenced, traits, vote_weight
from bot.mafia.engine.tally import day_tally, unanswered
from bot.mafia.engine.teams import free_members, team_tally, voting_factions
from bot.mafia.engine.waking import wake_calls
from bot.mafia.model.abilities import When
from bot.mafia.model.events import Chose, Crowd, Event, Team
from bot.mafia.model.refusals import Reason, Refused
from bot.mafia.model.scenario import phase_rules, role_of, scenario_of
from bot.mafia.model.state import Game, Player, Status
from bot.mafia.model.views import ModeratorView, PublicSeat, PublicView, SeatView


def public_view(game: Game) -> PublicView:
    view = PublicView(
        rules=game.rules,
        phase=game.phase,
        commitment=game.commitment,
        host=game.host,
        seats=tuple([_public_seat(game, player, seat) for seat, player in enumerate(game.players, 1)]),
        living=tuple([player.id for player in game.living]),
        computers_offered=game.computers_offered,
        ending=game.ending,
        closure=game.closure,
        judgements=game.judgements,
        statements=game.statements,
        votes=game.votes,
        setup=announcement(game) if game.dealt else None,
    )
    if game.over or not game.dealt:
        return view_without_voters(game, view)
    rules = phase_rules(game)
    public = rules.rulings if game.rules.way.moderated else rules.abilities
    view = replace(
        view,
        ballots=tuple([offer(game, None, ability) for ability in public if ability.when is When.BALLOT]),
        tally=() if rules.sealed else day_tally(game),
        yet_to_vote=yet_to_vote(game),
        floor=floor_holder(game),
        captions=rules.captions(game),
        figures=rules.figures(game),
        hint=rules.hint(game),
        sealed=rules.sealed,
    )
    return view_without_voters(game, view)


def yet_to_vote(game: Game) -> tuple[int, ...]:
    """The idle are listed too: leaving them out would show who answered last night."""
    if game.rules.way.moderated or not game.phase.is_day or phase_rules(game).sealed or is_secret_vote(game):
        return ()
    return tuple([player.id for player in unanswered(game)])


def seat_view(game: Game, player: int) -> SeatView:
    """Refuses with NOT_PLAYING or NOT_STARTED."""
    seated = game.find(player)
    if seated is None:
        raise Refused(Reason.NOT_PLAYING)
    if not game.dealt:
        raise Refused(Reason.NOT_STARTED)
    faction = role_of(game, seated).faction
    plotting = (
        game.phase.is_night and faction in voting_factions(game) and seated in free_members(game, faction)
    )
    return SeatView(
        player=player,
        alive=seated.alive,
        card=card(game, seated),
        findings=seated.findings,
        offers=offers(game, seated),
        chosen=chosen(game, player),
        team_tally=team_tally(game, faction) if plotting else None,
        cell=_cell(game, seated),
        may_wish=may_wish(game, seated),
        may_return=not seated.alive and dead_may_return(game),
        prediction=seated.prediction,
    )


def moderator_view(game: Game) -> ModeratorView:
    """For a game that is under way."""
    if not game.rules.way.moderated:
        raise Refused(Reason.WRONG_MODE)
    rules = phase_rules(game)
    return ModeratorView(
        cast=game.players,
        last_night=game.nights[-1] if game.nights else None,
        double_votes=tuple(player.id for player in game.living if vote_weight(game, player) > 1),
        void_votes=tuple(player.id for player in game.living if has_void_vote(game, player)),
        speakers=rules.speakers(game),
        silenced=tuple(player.id for player in game.living if is_silenced(game, player)),
        poll=rules.poll(game),
        secret_choosers=_secret_choosers(game),
        calls=tuple(wake_calls(game)) if game.phase.is_night else (),
        signals=rules.signals(game),
    )


def _secret_choosers(game: Game) -> tuple[int, ...] | None:
    rules = phase_rules(game)
    if not (rules.sealed and rules.rulings):
        return None
    barred = rules.rulings[0].barred
    able = (player for player in game.active if not (barred and barred(game, player)))
    return tuple(each.id for each in able if each.id == game.phase.subject or not has_void_vote(game, each))


def changed_views(before: Game, after: Game, events: Iterable[Event]) -> set[int] | None:
    """The people whose seat views differ after some choices. `None` if the public view may differ too."""
    audiences = {event.audience for event in events}
    if Crowd.EVERYONE in audiences or (is_secret_vote(before) and before.answers != after.answers):
        return None
    if after.rules.way.moderated:  # one entry may stand for a whole team
        return None
    # A team's tally moves without a word to it when a member sleeps or is confined.
    audiences |= {
        Team(faction.id)
        for faction in voting_factions(after)
        if after.phase.is_night and team_tally(before, faction) != team_tally(after, faction)
    }
    return {person for audience in audiences for person in recipients(after, audience)}


def open_voters(before: Game, after: Game, events: Iterable[Event]) -> set[int] | None:
    """Who voted, if no more happened than that. Nobody else then has a new choice outside the vote itself."""
    if before.phase != after.phase or floor_holder(after) is not None:
        return None
    voters, abilities = set(), scenario_of(after).ability
    for event in events:
        if not (isinstance(event, Chose) and abilities[event.choice.ability].when is When.BALLOT):
            return None
        voters.add(event.player)
    return voters


def _public_seat(game: Game, player: Player, seat: int) -> PublicSeat:
    death = player.death
    marks = (
        [trait for trait, _ in traits(game, player) if trait.mark] if player.statuses and not death else ()
    )
    return PublicSeat(
        id=player.id,
        seat=seat,
        obituary=obituary(game, death) if death else None,
        died_on=death.number if death else None,
        marks=tuple(marks),
        away_until=player.away_until,
        gone=player.gone,
        shown=player.shown,
        absent=player.absent or player.stand_in,
        stand_in=player.stand_in,
        may_wish=death is not None and may_wish(game, player),
    )


def _cell(game: Game, player: Player) -> Status | None:
    """Being shut in with another comes before any talk of the role's own."""
    for trait, status in sorted(traits(game, player), key=lambda held: held[1].other is None):
        if trait.channel:
            return Status(trait.id, None if trait.hides_other else status.other)
    return None
