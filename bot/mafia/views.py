"""What the public and each seat know of a game, and who is in an audience."""

from collections import Counter
from dataclasses import replace
from typing import assert_never

from bot.mafia.events import Audience, Crowd, Seat
from bot.mafia.jail import known_holds
from bot.mafia.knowledge import Announcement, Card, Fate, Mate, Obituary, PublicSeat, PublicView, SeatView
from bot.mafia.offers import chosen, offers
from bot.mafia.options import Disclosure, Mode
from bot.mafia.refusals import Reason, Refused
from bot.mafia.roles import LODGE, ROLES, Attribute, Role, Side
from bot.mafia.setups import count_roles
from bot.mafia.state import Cause, Death, Game, PhaseKind, Player
from bot.mafia.tally import day_tally, family_tally, majority, votes_to_nominate, yet_to_vote

TEAMS = {Side.MAFIA: Crowd.MAFIA, Side.CULT: Crowd.CULT}
_FATES = {Cause.LYNCHED: Fate.LYNCHED, Cause.LEFT: Fate.LEFT, Cause.REMOVED: Fate.REMOVED}


def recipients(game: Game, audience: Audience) -> tuple[int, ...]:
    """The people in an audience, by seat: no computer players, and nobody who has gone.

    Ask with the game that `step` returned with the event. A team is its living members who are not in jail.
    """
    match audience:
        case Seat(player):
            return tuple(person.id for person in game.people if person.id == player)
        case Crowd.EVERYONE:
            return tuple(person.id for person in game.people)
        case Crowd.DEAD:
            return tuple(person.id for person in game.people if not person.alive)
        case Crowd.MAFIA | Crowd.CULT:
            prisoners = known_holds(game).values()
            team = (person for person in game.people if TEAMS.get(person.spec.side) is audience)
            return tuple(person.id for person in team if person.alive and person.id not in prisoners)
        case Crowd.MODERATOR:
            return ()
        case _:
            assert_never(audience)


def obituary(game: Game, death: Death) -> Obituary:
    """A night's killers all read alike, and without REVEAL so do the deaths that would give a role away."""
    reveal = game.rules.reveal
    fate = _FATES.get(death.cause, Fate.KILLED)
    if death.cause is Cause.HEARTBREAK and reveal:
        fate = Fate.HEARTBREAK
    elif death.cause in (Cause.HEARTBREAK, Cause.CASCADE) and (reveal or not death.at_night):
        fate = Fate.FOLLOWED
    return Obituary(death.player, fate, game[death.player].role if reveal else None)


def announcement(game: Game) -> Announcement:
    if game.rules.setup is Disclosure.CLOSED:
        return Announcement(None, None)
    deck = [player.dealt for player in game.players]
    counts = Counter(ROLES[role].side for role in deck)
    sides = {side: counts[side] for side in Side if side in counts}
    if game.rules.setup is Disclosure.SEMI:
        return Announcement(None, sides)
    return Announcement(count_roles(deck), sides, game.lineup.attributes)


def public_view(game: Game) -> PublicView:
    living = tuple(player.id for player in game.living)
    return PublicView(
        mode=game.mode,
        rules=game.rules,
        phase=game.phase,
        host=game.host,
        seats=tuple(_public_seat(game, player, seat) for seat, player in enumerate(game.players, 1)),
        living=living,
        setup=announcement(game) if game.dealt else None,
        tally=day_tally(game),
        yet_to_vote=yet_to_vote(game),
        to_nominate=votes_to_nominate(len(living)),
        to_skip=majority(len(living)),
        judgements=game.judgements,
    )


def recounted(view: PublicView, game: Game) -> PublicView:
    """`public_view` at less cost, when only votes have changed since."""
    return replace(view, tally=day_tally(game), yet_to_vote=yet_to_vote(game))


def _public_seat(game: Game, player: Player, seat: int) -> PublicSeat:
    death = player.death
    return PublicSeat(
        id=player.id,
        seat=seat,
        obituary=obituary(game, death) if death else None,
        died_on=death.number if death else None,
        revealed=player.revealed,
        silenced=player.silenced,
        away=player.away_until is not None,
    )


def card(game: Game, player: Player) -> Card:
    attributes = player.attributes
    if player.vest_spent:
        attributes = tuple(attribute for attribute in attributes if attribute is not Attribute.BULLETPROOF)
    return Card(player.role, attributes, player.uses, _mates(game, player), player.lover, player.target)


def _mates(game: Game, player: Player) -> tuple[Mate, ...]:
    side = player.spec.side
    if side not in TEAMS and player.role not in LODGE:
        return ()
    mates = []
    for other in game.players:
        if side in TEAMS and other.spec.side is side:
            mates.append(Mate(other.id, other.role))
        elif player.role in LODGE and other.role in LODGE:
            mates.append(Mate(other.id, Role.MASON))
    return tuple(mate for mate in mates if mate.player != player.id)


def may_wish(game: Game, player: Player) -> bool:
    death = player.death
    last_night = death is not None and death.at_night and death.number == game.phase.number
    return (
        last_night
        and game.phase.is_day
        and game.mode is not Mode.TABLE
        and not (player.wished or player.gone)
    )


def seat_view(game: Game, player: int) -> SeatView:
    """Refuses with NOT_PLAYING or NOT_STARTED."""
    seated = game.find(player)
    if seated is None:
        raise Refused(Reason.NOT_PLAYING)
    if not game.dealt:
        raise Refused(Reason.NOT_STARTED)
    held = known_holds(game)
    jailed = player in held.values()
    plotting = game.phase.kind is PhaseKind.NIGHT and seated.spec.side is Side.MAFIA and seated.alive
    return SeatView(
        player=player,
        alive=seated.alive,
        card=card(game, seated),
        findings=seated.findings,
        offers=offers(game, seated),
        chosen=chosen(game, player),
        family_tally=family_tally(game) if plotting and not jailed else (),
        jailed=jailed,
        prisoner=held.get(player),
        may_wish=may_wish(game, seated),
        prediction=seated.prediction,
    )
