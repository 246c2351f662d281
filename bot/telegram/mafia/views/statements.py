"""Statements in words, the claims on a board, and the buttons with which a person makes one."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from bot.hosting.messages import Button, Keyboard
from bot.mafia import Ground, Level, Option, PublicView, Role, Saying, Statement
from bot.telegram.mafia.buttons import Buttons, Lasts, fitted_rows, rows
from bot.telegram.mafia.names import COMPUTER
from bot.telegram.mafia.views.phrases import Phrases

OFFER = "offer"
"""The button that opens the choices for one kind of statement."""
MAKE = "state"
"""The button that makes a statement."""
BY_PEOPLE = (Saying.CLAIM, Saying.ACCUSE, Saying.VOUCH, Saying.ASK)


def has_experts(public: PublicView) -> bool:
    return public.rules[Option.LEVEL] == Level.EXPERT and any(seat.computer for seat in public.seats)


def sayings_in(public: PublicView) -> list[Saying]:
    return [each for each in BY_PEOPLE if each is not Saying.CLAIM or public.scenario.allows_claims]


def claimable_roles(public: PublicView) -> list[Role]:
    announced = public.setup.roles if public.setup else None
    return [role for role in public.scenario.roles if not announced or role.id in announced]


def claims_of(public: PublicView) -> dict[int, str]:
    """Each player's latest."""
    return {
        each.speaker: each.role for each in public.statements if each.saying is Saying.CLAIM and each.role
    }


def claims_row(phrases: Phrases) -> Markup | None:
    """By role, so that claims which clash stand side by side."""
    public, t = phrases.public, phrases.t
    by_role: dict[str, list[int]] = {}
    for player, role in claims_of(public).items():
        if public[player].alive:
            by_role.setdefault(role, []).append(player)
    claims = [phrases.role(role) + ": " + phrases.names(players) for role, players in by_role.items()]
    return (
        t("talk.board.claims", claims=Markup(" · ").join(claims)) if claims and public.phase.is_day else None
    )


def statement_buttons(phrases: Phrases, reader: int | None = None) -> Keyboard:
    """Only where computer players listen: people have their own words for each other."""
    public = phrases.public
    may_speak = reader is None or (public[reader].alive and public.floor in (None, reader))
    has_floor_to_itself = public.floor is not None and public[public.floor].computer
    if not (public.phase.is_day and has_experts(public) and may_speak) or has_floor_to_itself:
        return []
    button = Buttons(public, Lasts.DAY)
    offered = [button(phrases.t.plain(f"talk.button.{each}"), OFFER, each) for each in sayings_in(public)]
    return rows(offered, 2) if len(offered) == 4 else fitted_rows(offered)


def statement_button(phrases: Phrases, label: str, saying: Saying, *details: str | int) -> Button:
    """The details are a role's id, or a seat and perhaps a ground."""
    return Buttons(phrases.public, Lasts.DAY)(label, MAKE, " ".join(map(str, (saying, *details))))


def spoken(phrases: Phrases, statements: Iterable[Statement]) -> Markup:
    """One speaker's, as one line."""
    return Markup(" ").join(_sentence(phrases, each) for each in statements)


def wording_of(statement: Statement) -> str:
    """Its key in the catalogues. Each line of that message is one way to say it."""
    saying, ground = statement.saying, statement.ground
    if ground is Ground.FALSE_REPORT and statement.other == statement.speaker:
        return "talk.accuse.framed"
    if ground:
        return f"talk.{saying}.{ground}"
    if statement.speaker > 0 and saying in (Saying.ACCUSE, Saying.VOUCH):
        return f"talk.{saying}.plain"
    if saying is Saying.DEFEND and statement.target is None:
        return "talk.defend.plea"
    if saying is Saying.DEMUR and (statement.target or not statement.day):
        return "talk.demur.refusal" if statement.target else "talk.demur.greeting"
    return f"talk.{saying}"


def _sentence(phrases: Phrases, statement: Statement) -> Markup:
    public, key = phrases.public, wording_of(statement)
    wordings: Sequence[Markup] = phrases.t(
        key,
        name=_called(phrases, statement.target),
        other=_called(phrases, statement.other),
        role=statement.role and phrases.role(statement.role),
        foe=_foe(phrases),
    ).split("\n")
    # They are used in turn, from a place that differs from game to game.
    record = public.statements
    used = statement.day + public[statement.speaker].seat  # a team's talk is not on the record
    if statement in record:
        used = sum(wording_of(each) == key for each in record[: record.index(statement)])
    return wordings[(int(public.commitment[:4], 16) + used) % len(wordings)]


def _called(phrases: Phrases, player: int | None) -> Markup:
    """Nobody says a computer player's mark aloud."""
    return phrases.name(player).replace(f" {COMPUTER}", "")


def _foe(phrases: Phrases) -> Markup:
    """The town's enemy by name, where it can have only one."""
    enemies = {role.faction.id for role in claimable_roles(phrases.public) if role.faction.hostile}
    key = f"talk.foe.{min(enemies, default='')}"
    return phrases.t(key if len(enemies) == 1 and phrases.t.knows(key) else "talk.foe")
