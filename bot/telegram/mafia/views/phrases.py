"""The phrases that every view builds on, for one room and one reader's language."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache

from markupsafe import Markup, escape

from bot.hosting.room import Room
from bot.i18n import Translator
from bot.mafia import (
    Ability,
    Announcement,
    Choice,
    Count,
    Mode,
    Names,
    Obituary,
    Players,
    Reason,
    Refused,
    Role,
    Target,
    TieBreak,
)
from bot.telegram.mafia.names import MAX_NAME, display_names, full_name
from bot.wording.text import has_right_to_left, isolated, user_text

_RIGHT_TO_LEFT_MARK = "\u200f"
_NAME_WITH_MARKS = MAX_NAME + 8


def lines(t: Translator, *parts: Markup | str | None) -> Markup:
    """One under another. None is left out, and an empty string is a blank line."""
    shown = [part for part in parts if part is not None]
    if t.right_to_left:
        shown[1:] = map(_marked, shown[1:])
    return _joined("\n", shown)


def _marked(line: Markup | str) -> Markup | str:
    """A line that opens with a Latin name would otherwise run left to right in a Persian message."""
    # On a blank line or before a quote, the mark would be drawn as a line of its own.
    return _RIGHT_TO_LEFT_MARK + line if line and not line.startswith("<blockquote") else line


def listed(t: Translator, items: Iterable[Markup | str]) -> Markup:
    return _joined("، " if t.right_to_left else ", ", items)


def _joined(separator: str, parts: Iterable[Markup | str]) -> Markup:
    """As `Markup.join`, which copies even the parts that are safe: a board has hundreds."""
    return Markup(separator.join([part if isinstance(part, Markup) else escape(part) for part in parts]))


def role_label(t: Translator, role: Role) -> Markup:
    return role.emoji + " " + t(f"roles.{role.key}.name")


def _times(t: Translator, label: Markup, count: int) -> Markup:
    return label if count == 1 else label + f" ×{t.number(count)}"


def _unbroken(label: Markup) -> Markup:
    """In a list that wraps, a role's emoji would otherwise end one line and its name begin the next."""
    return label.replace(" ", "\N{NO-BREAK SPACE}", 1)


def is_tied(tally: Sequence[Count]) -> bool:
    return len(tally) > 1 and tally[0].votes == tally[1].votes


def moment(when: float) -> Markup:
    """Telegram's apps count down to it by themselves, so the board needs no edits for that."""
    fallback = datetime.fromtimestamp(when, UTC).strftime("%H:%M UTC")
    return Markup('<tg-time unix="{}" format="r">{}</tg-time>').format(int(when), fallback)


@lru_cache(maxsize=4096)
def shown_name(name: str, right_to_left: bool) -> Markup:
    safe = user_text(name, _NAME_WITH_MARKS)
    return Markup(isolated(safe)) if right_to_left and not has_right_to_left(safe) else safe


class Phrases:
    def __init__(self, room: Room, t: Translator) -> None:
        self.room = room
        self.public = room.public
        # A scenario may have its own words for what all of them tell.
        self.t = Translator(t.language, variant=self.public.rules.scenario)
        self.plain_names = display_names(room)

    def lines(self, *parts: Markup | str | None) -> Markup:
        return lines(self.t, *parts)

    def name(self, player: int | None) -> Markup:
        if player is None:
            return self.t("mafia.nobody")
        # Someone who has just left the lobby has no seat any more.
        plain = self.plain_names.get(player) or full_name(self.room, player)
        return shown_name(plain, self.t.right_to_left)

    def names(self, players: Iterable[int | None]) -> Markup:
        return listed(self.t, map(self.name, players))

    def mention(self, player: int) -> Markup:
        """Notifies a person in a group. Elsewhere there is no need, and it would give away their account."""
        if player < 0 or self.public.mode is not Mode.GROUP:
            return self.name(player)
        return Markup('<a href="tg://user?id={}">{}</a>').format(player, self.name(player))

    def seated(self, player: int) -> Markup:
        if self.public.scenario.numbered:
            return self.name(player)
        return Markup(f"{self.t.number(self.public[player].seat)}. {self.name(player)}")

    def role(self, role: str) -> Markup:
        return role_label(self.t, self.public.scenario.role[role])

    def lineup(self, counts: Mapping[str, int], attributes: Iterable[str]) -> Markup:
        t = self.t
        roles = (_unbroken(_times(t, self.role(role), count)) for role, count in counts.items())
        extras = (t(f"roles.attribute.{attribute}.name") for attribute in attributes)
        return t("mafia.setup.roles", roles=listed(t, [*roles, *extras]))

    def heading(self) -> Markup:
        phase = self.public.phase
        if phase.number == 0:
            return self.t("mafia.heading.intro")
        return self.t(f"mafia.heading.{phase.period}", number=phase.number)

    def targets(self, ability: Ability, targets: Sequence[Target]) -> Markup:
        return listed(self.t, map(self.target, ability.targets, targets)) or self.name(None)

    def target(self, wanted: Players | Names, target: Target) -> Markup:
        if isinstance(wanted, Players):
            return self.name(int(target))
        return self.t(wanted.wording.format(target)) if wanted.wording else self.role(str(target))

    def choice(self, choice: Choice) -> Markup:
        """Whom it names. It is also called by name if it names nobody or is one of several."""
        ability = self.public.scenario.ability[choice.ability]
        if not ability.targets:
            return self.t(f"mafia.choice.{ability.key}")
        if not choice.targets and isinstance(ability.targets[0], Names):
            return self.t(f"mafia.button.{ability.nobody}")
        targets = self.targets(ability, choice.targets)
        return self.t(f"mafia.choice.{ability.key}") + ": " + targets if ability.slot else targets

    def tally(self, counts: Iterable[Count]) -> list[Markup]:
        return [self.count(self.choice(count.choice), count) for count in counts]

    def count(self, choice: Markup, count: Count) -> Markup:
        key = "mafia.count" if count.voters else "pace.count"
        return self.t(key, choice=choice, votes=count.votes, voters=self.names(count.voters))

    def obituary(self, death: Obituary) -> Markup:
        t = self.t
        facts = [
            t(
                f"mafia.fate.{death.fate}",
                name=Markup("<b>{}</b>").format(self.name(death.player)),
            )
        ]
        if death.role:
            facts.append(t("mafia.fate.role", role=self.role(death.role)))
        if killer := death.killer:
            kind = self.role(killer) if killer in self.public.scenario.role else t(f"roles.side.{killer}")
            facts.append(t("theatre.hint", killer=kind))
        return _joined(" ", facts)

    def tie(self, tie: TieBreak) -> Markup:
        die = f"1d{len(tie.candidates)} = {tie.face}"
        return self.t("mafia.tie", names=self.names(tie.candidates), die=die, name=self.name(tie.picked))

    def announcement(self, setup: Announcement) -> Markup:
        t = self.t
        if setup.roles is not None:
            return self.lineup(setup.roles, setup.attributes)
        if setup.sides is not None:
            sides = (
                _times(t, t(f"roles.side.{side}"), count) for side, count in setup.sides.items() if count
            )
            return t("mafia.setup.sides", sides=listed(t, sides))
        return t("mafia.setup.closed")

    def refusal(self, refused: Refused) -> Markup:
        if refused.reason == Reason.NOT_HOST and self.public.mode is Mode.PUBLIC:
            return self.t("mafia.public.no_host")
        return self.t(
            f"mafia.refused.{refused.reason}",
            name=self.name(refused.player),
            n=refused.number or 0,
            role=refused.role and self.role(refused.role),
        )
