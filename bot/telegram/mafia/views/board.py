"""The board of a night or day. Its words come from the public view alone, so it cannot leak."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.hosting.messages import Keyboard
from bot.mafia import Count, Mode, PublicSeat, PublicView, When
from bot.telegram.mafia.buttons import Buttons
from bot.telegram.mafia.names import ABSENT, AWAY
from bot.telegram.mafia.views.packing import folded
from bot.telegram.mafia.views.phrases import Phrases, listed, moment
from bot.telegram.mafia.views.picker import picker
from bot.telegram.mafia.views.seat_buttons import own_foot, shared_foot
from bot.telegram.mafia.views.statements import claims_row, statement_buttons
from bot.telegram.mafia.views.tellings import NIGHTFALL, telling


def is_opening_night(public: PublicView) -> bool:
    """Whether this night follows the deal, so that its screens can tell of that too."""
    return public.phase.is_night and public.phase.serial == 1


def board_text(phrases: Phrases) -> Markup:
    """The roster folds away, so that on a phone the news and the question stay next to the buttons."""
    return phrases.lines(
        phrases.heading(),
        telling(phrases, NIGHTFALL) if phrases.public.phase.is_night else None,
        folded_roster(phrases),
        *_news(phrases),
        claims_row(phrases),
        *_captions(phrases),
        *_tally(phrases),
        _yet_to_vote(phrases) or _hint(phrases),
        _clock(phrases),
    )


def roster(phrases: Phrases) -> list[Markup]:
    """The living by seat, then the dead."""
    t, seats = phrases.t, phrases.public.seats
    living = [
        phrases.seated(seat.id) + _marks(seat) + _role(phrases, seat.shown) for seat in seats if seat.alive
    ]
    dead = _dead(phrases, seats)
    return [*living, t("mafia.board.dead", names=dead)] if dead else living


def shared_keyboard(phrases: Phrases) -> Keyboard:
    """For a group. It offers whatever any player may do in public, and follows the subject's draft."""
    public = phrases.public
    return [
        *picker(phrases, Buttons(public), public.phase.subject, public.ballots),
        *statement_buttons(phrases),
        *shared_foot(phrases),
    ]


def own_keyboard(phrases: Phrases, reader: int) -> Keyboard:
    """For one player's private chat."""
    public, buttons = phrases.public, Buttons(phrases.public, owner=reader)
    offers = phrases.room.views.seat(reader).offers if public.ballots else ()
    ballots = picker(
        phrases, buttons, reader, [offer for offer in offers if offer.ability.when is When.BALLOT]
    )
    return [*ballots, *statement_buttons(phrases, reader), *own_foot(phrases, reader)]


def folded_roster(phrases: Phrases) -> Markup:
    public = phrases.public
    count = phrases.t("theatre.board.alive", alive=len(public.living), seats=len(public.seats))
    setup = phrases.announcement(public.setup) if public.setup and not is_opening_night(public) else None
    return folded(phrases.lines(count, *roster(phrases), setup))


def _news(phrases: Phrases) -> list[Markup]:
    """Talk soon buries the dawn's own message, so the day's boards repeat its facts."""
    public, phase = phrases.public, phrases.public.phase
    if public.setup and is_opening_night(public):
        return [phrases.t("mafia.news.started"), phrases.announcement(public.setup)]
    if phase.is_night or phase.subject is not None or not (phase.number and public.ballots):
        return []
    lost = _dead(phrases, (seat for seat in public.seats if seat.died_on == phase.number))
    return [phrases.t("theatre.board.lost", names=lost) if lost else phrases.t("theatre.board.quiet")]


def _dead(phrases: Phrases, seats: Iterable[PublicSeat]) -> Markup:
    names = (
        phrases.name(death.player) + _role(phrases, death.role) for seat in seats if (death := seat.obituary)
    )
    return listed(phrases.t, names)


def _role(phrases: Phrases, shown: str | None) -> str:
    return " (" + phrases.role(shown) + ")" if shown else ""


def _captions(phrases: Phrases) -> list[Markup]:
    public, phase = phrases.public, phrases.public.phase
    # Whoever has the floor has only seconds, so is called by a mention.
    call = phrases.name if public.floor is None else phrases.mention
    facts = {"name": phase.subject and call(phase.subject), "names": phrases.names(phase.candidates)}
    return [phrases.t(f"mafia.phase.{caption}", **facts, **public.figures) for caption in public.captions]


def _tally(phrases: Phrases) -> list[Markup | str]:
    counts = [_count(phrases, count) for count in phrases.public.tally]
    return ["", *counts, ""] if counts else []


def _count(phrases: Phrases, count: Count) -> Markup:
    """A player is named as on the roster, with seat and marks."""
    choice, public = phrases.choice(count.choice), phrases.public
    if (player := count.choice.player) and choice == phrases.name(player):
        choice = phrases.seated(player) + _marks(public[player])
    return phrases.count(choice, count)


def _yet_to_vote(phrases: Phrases) -> Markup | None:
    public = phrases.public
    if public.votes_missing:
        return phrases.t("pace.votes_missing", count=public.votes_missing)
    # Only a board that is posted anew notifies anyone.
    call = phrases.mention if public.phase.reminded else phrases.name
    names = listed(phrases.t, (call(player) + _marks(public[player]) for player in public.yet_to_vote))
    return phrases.t("mafia.board.yet_to_vote", names=names) if names else None


def _marks(seat: PublicSeat) -> str:
    marks = (
        "".join(trait.mark for trait in seat.marks)
        + AWAY * (seat.away_until is not None)
        + ABSENT * seat.absent
    )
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
