"""The board of a night or day. Its words come from the public view alone, so it cannot leak."""

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.mafia import Mode, PublicSeat, When
from bot.telegram.mafia.buttons import Buttons, Lasts
from bot.telegram.mafia.names import AWAY
from bot.telegram.mafia.views.phrases import Phrases, listed, moment
from bot.telegram.mafia.views.picker import picker


def board_title(phrases: Phrases) -> Markup:
    public, phase = phrases.public, phrases.public.phase
    # Whoever has the floor has only seconds, so is called by a mention.
    call = phrases.name if public.floor is None else phrases.mention
    facts = {"name": phase.subject and call(phase.subject), "names": phrases.names(phase.candidates)}
    captions = (phrases.t(f"mafia.phase.{caption}", **facts, **public.figures) for caption in public.captions)
    return phrases.lines(phrases.heading(), *captions)


def board_text(phrases: Phrases) -> Markup:
    t, public = phrases.t, phrases.public
    # Only a board that is posted anew notifies anyone.
    call = phrases.mention if public.phase.reminded else phrases.name
    waiting = public.yet_to_vote and t(
        "mafia.board.yet_to_vote", names=listed(t, map(call, public.yet_to_vote))
    )
    return phrases.lines(
        board_title(phrases),
        "",
        *roster(phrases, with_votes=True),
        "",
        waiting or _hint(phrases),
        _clock(phrases),
    )


def roster(phrases: Phrases, *, with_votes: bool = False) -> list[Markup]:
    """The living by seat, the votes that are not for one of them, then the dead."""
    t, public = phrases.t, phrases.public
    tally = public.tally if with_votes else ()
    counts = {count.choice.targets: count for count in tally}
    listing = []
    for seat in public.seats:
        if seat.alive:
            line = phrases.seated(seat.id) + _marks(seat)
            if count := counts.get((seat.id,)):
                line = t("mafia.count", choice=line, votes=count.votes, voters=phrases.names(count.voters))
            listing.append(line)
    for_living = {(player,) for player in public.living}
    listing += phrases.tally(count for count in tally if count.choice.targets not in for_living)
    dead = [
        phrases.name(seat.id) + (" (" + phrases.role(seat.obituary.role) + ")" if seat.obituary.role else "")
        for seat in public.seats
        if seat.obituary
    ]
    return [*listing, t("mafia.board.dead", names=listed(t, dead))] if dead else listing


def shared_keyboard(phrases: Phrases) -> Keyboard:
    """For a group. It offers whatever any player may do in public, and follows the subject's draft."""
    public, label = phrases.public, phrases.t.plain
    buttons = Buttons(public)
    act = [buttons(label("mafia.button.act"), "act", style="primary")] if public.phase.is_night else []
    my_role = Buttons(public, Lasts.GAME)(label("mafia.button.my_role"), "role")
    ballots = picker(phrases, buttons, public.phase.subject, public.ballots)
    return [*ballots, [*act, my_role, *_timeout(phrases, buttons)]]


def own_keyboard(phrases: Phrases, reader: int) -> Keyboard:
    """For one player's private chat."""
    public, label = phrases.public, phrases.t.plain
    buttons, lasting = Buttons(public, owner=reader), Buttons(public, Lasts.GAME, reader)
    offers = phrases.room.views.seat(reader).offers if public.ballots else ()
    ballots = picker(
        phrases, buttons, reader, [offer for offer in offers if offer.ability.when is When.BALLOT]
    )
    extras = [lasting(label("mafia.button.my_role"), "role"), lasting(label("mafia.button.mute"), "mute")]
    return [*ballots, [*extras, *_timeout(phrases, buttons)]]


def _timeout(phrases: Phrases, buttons: Buttons) -> list[Button]:
    return (
        [buttons(phrases.t.plain("mafia.button.timeout"), "timeout")] if phrases.public.phase.overdue else []
    )


def _marks(seat: PublicSeat) -> str:
    marks = "".join(trait.mark for trait in seat.marks) + AWAY * (seat.away_until is not None)
    return marks and f" {marks}"


def _hint(phrases: Phrases) -> Markup | None:
    """What to do when nobody is left to vote."""
    public = phrases.public
    if public.phase.is_night and public.mode is Mode.GROUP:
        return phrases.t("mafia.board.act", button=phrases.t("mafia.button.act"))
    return phrases.t(f"mafia.board.{public.hint}") if public.hint else None


def _clock(phrases: Phrases) -> Markup | None:
    phase = phrases.public.phase
    if phase.overdue:
        return phrases.t("mafia.board.overdue")
    return phrases.t("mafia.board.deadline", time=moment(phase.deadline)) if phase.deadline else None
