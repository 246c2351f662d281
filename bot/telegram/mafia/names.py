"""Makes players' names safe to show and easy to tell apart."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from bot.hosting.room import Room
from bot.i18n import Translator, translator
from bot.mafia import SCENARIOS
from bot.wording.text import cleaned, cut

MAX_NAME = 20
COMPUTER, HOST, AWAY, ABSENT = "🤖", "👑", "🚪", "💤"
_MARKS = "".join(trait.mark for scenario in SCENARIOS.values() for trait in scenario.trait.values())
# A name may not wear the board's own marks, nor hide behind letters that draw nothing.
_FORBIDDEN = dict.fromkeys(
    map(ord, COMPUTER + HOST + AWAY + ABSENT + _MARKS + "\u115f\u1160\u2800\u3164\uffa0")
)
_SAME_LETTERS = str.maketrans("يىكёۀة", "ییکеهه")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """What two spellings of one name have in common, whatever the case, keyboard or invisible marks."""
    letters = unicodedata.normalize("NFKC", text).casefold().translate(_SAME_LETTERS)
    return "".join(
        str(unicodedata.decimal(char, char))
        for char in letters
        if unicodedata.category(char) not in ("Cf", "Cc", "Mn", "Zs")
    )


def tidy_name(name: str) -> str:
    """One line, or empty if nothing of it would show."""
    line = " ".join(cleaned(name).translate(_FORBIDDEN).split())
    return line if folded(line) else ""


def full_name(room: Room, player: int) -> str:
    """The same for every reader, so that players can talk about each other."""
    if player > 0 and room.people[player].name:
        return room.people[player].name
    return _computer_name(room, player) if player < 0 else translator(room.language).plain("mafia.unnamed")


def display_names(room: Room) -> Mapping[int, str]:
    """Cut to length, with twins told apart by seat and computer players marked."""
    seated = tuple((player.id, full_name(room, player.id)) for player in room.public.seats)
    return _told_apart(seated, room.language if room.public.scenario.numbered else None)


@lru_cache(maxsize=16)  # one turn asks several times
def _told_apart(seated: tuple[tuple[int, str], ...], numbered_in: str | None) -> Mapping[int, str]:
    names = {player: cut(name, MAX_NAME) for player, name in seated}
    if numbered_in:
        t = translator(numbered_in)
        names = {player: _numbered(t, seat, name) for seat, (player, name) in enumerate(names.items(), 1)}
    bearers = Counter(map(folded, names.values()))
    return {
        player: name
        + (f" #{seat}" if bearers[folded(name)] > 1 else "")
        + (f" {COMPUTER}" if player < 0 else "")
        for seat, (player, name) in enumerate(names.items(), 1)
    }


def _numbered(t: Translator, seat: int, name: str) -> str:
    """A judge may have typed the numbers alone."""
    return t.plain("table.numbered", seat=seat, name="" if folded(name) == str(seat) else name).strip()


def names_at(room: Room) -> list[str]:
    """A table's, by seat."""
    return [room.people[seat.id].name for seat in room.public.seats]


def _computer_name(room: Room, player: int) -> str:
    names = _free_names(room.language, tuple(person.name for person in room.people.values()))
    lap, place = divmod(-player - 1, len(names))
    return f"{names[place]} {lap + 1}" if lap else names[place]


@lru_cache(maxsize=16)  # one turn asks for each computer player
def _free_names(language: str, people: tuple[str, ...]) -> list[str]:
    """Those that no person here goes by, since a word about "Anna" must mean one player."""
    names = translator(language).plain("mafia.computer_names").split()
    taken = {folded(word) for name in people for word in name.split()}
    return [name for name in names if folded(name) not in taken] or names
