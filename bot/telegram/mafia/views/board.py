"""The board of a night or day. Its words come from the public view alone, so it cannot leak."""

from collections.abc import Collection, Iterable
from itertools import starmap

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.mafia.knowledge import PublicSeat, PublicView
from bot.mafia.offers import PUBLIC_VERBS, UNTARGETED, offers
from bot.mafia.options import Mode, Voting
from bot.mafia.roles import Verb
from bot.mafia.state import Choice, PhaseKind
from bot.telegram.mafia.buttons import Buttons, Lasts, Style, rows
from bot.telegram.mafia.names import AWAY, REVEALED, SILENCED
from bot.telegram.mafia.views.words import Words, is_tied, listed, moment

_STYLES: dict[Verb, Style] = {Verb.GUILTY: "danger", Verb.INNOCENT: "success"}


def board_title(words: Words, view: PublicView) -> Markup:
    phase = view.phase
    # The accused has only seconds to defend, so is called by a mention.
    call = words.mention if phase.kind is PhaseKind.DEFENCE else words.name
    stages: list[str] = [phase.kind]
    if phase.kind is PhaseKind.VOTE and view.rules.voting is Voting.RUNOFF:
        stages = ["first_vote"]
    elif phase.kind is PhaseKind.DEFENCE and phase.finalists:
        stages = [PhaseKind.RUNOFF, phase.kind]
    facts = {
        "name": phase.accused and call(phase.accused),
        "names": words.names(phase.finalists),
        "to_nominate": view.to_nominate,
        "to_skip": view.to_skip,
    }
    return words.lines(words.heading(phase), *(words.t(f"mafia.phase.{stage}", **facts) for stage in stages))


def board_text(words: Words, view: PublicView) -> Markup:
    t, phase = words.t, view.phase
    # Only a board that is posted anew notifies anyone.
    call = words.mention if phase.reminded else words.name
    waiting = view.yet_to_vote and t("mafia.board.yet_to_vote", names=listed(t, map(call, view.yet_to_vote)))
    return words.lines(
        board_title(words, view),
        "",
        *roster(words, view, with_votes=True),
        "",
        waiting or _hint(words, view),
        _clock(words, view),
    )


def roster(words: Words, view: PublicView, *, with_votes: bool = False) -> list[Markup]:
    """The living by seat, the votes that name nobody, then the dead."""
    t = words.t
    tally = view.tally if with_votes else ()
    counts = {count.choice.target: count for count in tally}
    listing = []
    for seat in view.seats:
        if seat.obituary is None:
            line = words.seated(seat.id) + _marks(seat)
            if count := counts.get(seat.id):
                line = t("mafia.count", choice=line, votes=count.votes, voters=words.names(count.voters))
            listing.append(line)
    listing += words.tally(count for count in tally if count.choice.target is None)
    dead = [
        words.name(seat.id) + (" (" + words.role(seat.obituary.role) + ")" if seat.obituary.role else "")
        for seat in view.seats
        if seat.obituary
    ]
    return [*listing, t("mafia.board.dead", names=listed(t, dead))] if dead else listing


def board_keyboard(words: Words, view: PublicView, reader: int | None) -> Keyboard:
    """With no `reader` it is the group's, and offers whatever any living player may do in public."""
    game, t = words.game, words.t
    actors = view.living if reader is None else [reader]
    pairs = {
        (verb, target): None
        for actor in actors
        for verb, targets in offers(game, game[actor]).items()
        if verb in PUBLIC_VERBS
        for target in targets
    }
    offered = starmap(Choice, pairs)
    buttons, lasting = Buttons(game, owner=reader), Buttons(game, Lasts.GAME, reader)
    extras = [lasting(t.plain("mafia.button.my_role"), "role")]
    if reader is not None:
        extras.append(lasting(t.plain("mafia.button.mute"), "mute"))
    elif view.phase.kind is PhaseKind.NIGHT:
        extras.insert(0, buttons(t.plain("mafia.button.act"), "act", style="primary"))
    if view.phase.overdue:
        extras.append(buttons(t.plain("mafia.button.timeout"), "timeout"))
    return [*choice_rows(words, buttons, offered), extras]


def choice_rows(
    words: Words, buttons: Buttons, offered: Iterable[Choice], chosen: Collection[Choice] = ()
) -> Keyboard:
    """The players by seat, then the choices that name nobody."""
    t = words.t

    def button(label: str, choice: Choice) -> Button:
        if choice in chosen:
            return buttons.choice(f"✓ {label}", choice, "primary")
        return buttons.choice(label, choice, _STYLES.get(choice.verb))

    named, others = {}, []
    for choice in offered:
        if choice.target is not None:
            named[choice.target] = choice
        elif choice.verb in UNTARGETED:
            others.append(button(t.plain(f"mafia.choice.{choice.verb}"), choice))
        else:
            key = "mafia.button.withdraw" if choice.verb is Verb.NOMINATE else "mafia.button.nobody"
            others.append(button(t.plain(key), choice))
    players = [button(name, named[player]) for player, name in words.plain_names.items() if player in named]
    return [*rows(players, 2 if len(players) <= 12 else 3), *rows(others, 3)]


def _marks(seat: PublicSeat) -> str:
    marks = REVEALED * seat.revealed + SILENCED * seat.silenced + AWAY * seat.away
    return marks and f" {marks}"


def _hint(words: Words, view: PublicView) -> Markup | None:
    """What to do when nobody is left to vote."""
    if view.phase.kind is PhaseKind.NIGHT and view.mode is Mode.GROUP:
        return words.t("mafia.board.act", button=words.t("mafia.button.act"))
    if view.phase.kind in (PhaseKind.VOTE, PhaseKind.RUNOFF) and is_tied(view.tally):
        return words.t("mafia.board.tied")
    if view.phase.kind is PhaseKind.NOMINATION:
        return words.t("mafia.board.no_trial")
    return None


def _clock(words: Words, view: PublicView) -> Markup | None:
    if view.phase.overdue:
        return words.t("mafia.board.overdue")
    return words.t("mafia.board.deadline", time=moment(view.phase.deadline)) if view.phase.deadline else None
