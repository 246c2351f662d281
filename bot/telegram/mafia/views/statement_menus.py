"""The buttons that finish a statement. Free text is only searched for names, and is never kept."""

import re

from bot.hosting.messages import Button, Keyboard
from bot.mafia import Role, Saying
from bot.telegram.mafia.buttons import name_rows, rows
from bot.telegram.mafia.names import folded, full_name
from bot.telegram.mafia.views.phrases import Phrases
from bot.telegram.mafia.views.statements import BY_PEOPLE, claimable_roles, has_experts, statement_button

_PLAYERS_SUGGESTED = 3
_LONGEST_ENDING = 2


def statement_choices(phrases: Phrases, speaker: int, saying: Saying) -> Keyboard:
    public = phrases.public
    if saying is Saying.CLAIM:
        return name_rows(
            [
                statement_button(phrases, _label(phrases, role), saying, role.id)
                for role in claimable_roles(public)
            ]
        )
    others = [seat for seat in public.seats if seat.alive and seat.id != speaker]
    return name_rows(
        [statement_button(phrases, phrases.plain_names[each.id], saying, each.seat) for each in others]
    )


def _label(phrases: Phrases, role: Role) -> str:
    return phrases.role(role.id).unescape()


def is_heard_by_experts_alone(phrases: Phrases, speaker: int) -> bool:
    public = phrases.public
    alone = public.phase.is_day and public.people == [speaker] and has_experts(public)
    return alone and phrases.room.views.why_unheard(speaker) is None


def suggestions(phrases: Phrases, speaker: int, text: str) -> Keyboard:
    """The statements about the roles and players that a line names."""
    public, t = phrases.public, phrases.t
    words = [folded(word) for word in re.findall(r"[\w\u200c]+", text)]

    def offer(saying: Saying, label: str, subject: str | int) -> Button:
        return statement_button(phrases, f"{t.plain(f'talk.button.{saying}')}: {label}", saying, subject)

    roles = claimable_roles(public) if public.scenario.allows_claims else []
    keyboard = [
        [offer(Saying.CLAIM, _label(phrases, role), role.id)]
        for role in roles
        if _is_among(t.plain(f"roles.{role.key}.name"), words)
    ]
    named = [
        each for each in public.living if each != speaker and _is_among(full_name(phrases.room, each), words)
    ]
    for player in named[:_PLAYERS_SUGGESTED]:
        keyboard += rows(
            (offer(each, phrases.plain_names[player], public[player].seat) for each in BY_PEOPLE[1:]), 2
        )
    return keyboard


def _is_among(name: str, words: list[str]) -> bool:
    """Each word of the name, perhaps with the ending of another case in place of its last vowel."""
    stems = [re.sub(r"(?<=\w\w)[аяйь]$", "", folded(part)) for part in re.findall(r"[\w\u200c]+", name)]
    return all(
        any(word.startswith(stem) and len(word) <= len(stem) + _LONGEST_ENDING for word in words)
        for stem in stems
    )
