"""A set-up as a code that is short enough for a link, so that sharing one stores nothing.

A set-up is some words, each with a number: an option with its value, a role with its count. The code
holds the gaps between the words' numbers, and their values, in Elias's gamma code, after a checksum.
"""

import base64
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise

from bot.hosting.preferences import Preferences
from bot.mafia import MAX_PLAYERS, SCENARIOS, Lineup, Mode, Option, Refused, option_values, scenario_of

SETUP_LINK = "set-"
"""What comes before the code in a link."""
MAX_LENGTH = 58
_CHECK_BYTES = 2
_HASHES = 2**18
# These take a few bits each, and any other word works too. Links in chats rely on the list: never edit it.
_WORDS = """
SCENARIO=classic SCENARIO=town SCENARIO=godfather SCENARIO=nights SCENARIO=takavar SCENARIO=city
SCENARIO=sport SCENARIO=grand SCENARIO=families SCENARIO=quantum PACE=relaxed PACE=brisk PACE=fast
VOTING=open VOTING=trial VOTING=runoff VOTING=confirm SECRET-VOTE REVEAL SETUP=open SETUP=semi SETUP=closed
NIGHT-TIME DAY-TIME INTRO SHOW-MAFIA HINTS PICTURES MAFIA-STATE DEAD-TALK NIGHT-TALK OUTSIDER-TALK
LAST-WORDS=night LAST-WORDS=all LAST-WORDS=none IDLE=wait IDLE=remove IDLE=computer AUTO-START AUTO-TIMEOUT
FAST-NIGHT CASCADE LEVEL=basic LEVEL=expert VOICE FIRST-KILL SPEECH-TIME DEFENCE-VOTES=half
DEFENCE-VOTES=majority DEFENCE-VOTES=low CARDS INDEPENDENT=nostradamus INDEPENDENT=jack SECOND-TEAM=rivals
SECOND-TEAM=coven FIRST-CHECK citizen doctor detective mafioso bodyguard inspector lookout tracker escort
jailor vigilante mayor mason miller godfather consigliere consort framer blackmailer kidnapper infiltrator
cult_leader cultist serial_killer witch jester executioner survivor +bulletproof +lovers +double_vote watson
leon kane constantine matador saul nostradamus jack professional psychiatrist diehard seller boss lecter
joker commando guard gunner nato hostage_taker commissar sergeant mistress hobo lucky kamikaze don maniac
lawyer sheriff bus_driver reviver medium coroner oracle witness hunter veteran judge demagogue fool baker
traitor rival rival_boss saboteur informant coven_leader poisoner seer wolf second_wolf third_wolf
unobserved
""".split()  # noqa: SIM905


def write_code(setup: Preferences) -> str | None:
    """None if it would be too long."""
    entries = sorted((_number_of(word), value) for word, value in _words_of(setup))
    gaps = (after - before for before, after in pairwise([0, *(number for number, _ in entries)]))
    bits = "".join(
        _gamma(gap) + _gamma(_swapped(value) + 1) for gap, (_, value) in zip(gaps, entries, strict=True)
    )
    length = -(-len(bits) // 8)
    body = int(bits.ljust(8 * length, "0"), 2).to_bytes(length)
    code = base64.urlsafe_b64encode(_check(body) + body).decode().rstrip("=")
    return code if len(code) <= MAX_LENGTH else None


def read_code(code: str) -> Preferences | None:
    """None if it is cut short, mistyped, or names something that this version does not have."""
    try:
        data = base64.urlsafe_b64decode(code[: MAX_LENGTH + 1] + "==")
        check, body = data[:_CHECK_BYTES], data[_CHECK_BYTES:]
        numbers = list(_read_gammas("".join(f"{byte:08b}" for byte in body)))
        words = {_number_of(word): word for word in _vocabulary()}
        entries = zip(accumulate(numbers[::2]), numbers[1::2], strict=True)
        setup = _setup_of({words[number]: _swapped(value - 1) for number, value in entries})
    except (ValueError, KeyError, Refused):
        return None
    return setup if body and check == _check(body) else None


def _words_of(setup: Preferences) -> Iterator[tuple[str, int]]:
    rules, lineup = setup.rules(Mode.GROUP), setup.lineup
    for name, value in (rules.options | {Option.SCENARIO.value: rules.scenario}).items():
        yield (name, value) if isinstance(value, int) else (f"{name}={value}", 1)
    if lineup.roles is not None:
        counts = Counter(lineup.roles)
        yield from (
            {role.id: counts[role.id] for role in scenario_of(rules).roles[1:]} | dict(lineup.pinned)
        ).items()
    else:
        yield from lineup.pinned
    yield from ((f"+{attribute}", 1) for attribute in lineup.attributes)


def _setup_of(words: dict[str, int]) -> Preferences:
    """Anyone can make up a code, so this allows no more than a lobby's menus do."""
    settings = (word.partition("=") for word in words if word[0].isupper())
    options = {name: value or words[name] for name, _, value in settings}
    scenario = scenario_of(Preferences(options).rules(Mode.GROUP))
    most = {role.id: 1 if role.unique else MAX_PLAYERS for role in scenario.roles[1:]}
    attributes = {f"+{each.trait.id}": each.trait.id for each in scenario.attributes}
    pinned = {word: count for word, count in words.items() if not (word[0].isupper() or word in attributes)}
    if any(count > most[role] for role, count in pinned.items()):
        raise ValueError
    chosen = tuple(attribute for word, attribute in attributes.items() if word in words)
    return Preferences(options, Lineup(attributes=chosen, pinned=tuple(pinned.items())))


def _vocabulary() -> Iterator[str]:
    for option in Option:
        values = option_values(option)
        yield from [f"{option}={value}" for value in values] if isinstance(values[0], str) else [option.value]
    for scenario in SCENARIOS.values():
        yield from scenario.role
        yield from (f"+{each.trait.id}" for each in scenario.attributes)


def _number_of(word: str) -> int:
    return 1 + (_WORDS.index(word) if word in _WORDS else len(_WORDS) + zlib.crc32(word.encode()) % _HASHES)


def _swapped(value: int) -> int:
    """1 is the commonest value, so it changes places with 0, which has the shortest code."""
    return 1 - value if value <= 1 else value


def _gamma(number: int) -> str:
    return f"{number:0{2 * number.bit_length() - 1}b}"


def _read_gammas(bits: str) -> Iterator[int]:
    while (zeros := bits.find("1")) >= 0:
        yield int(bits[: 2 * zeros + 1], 2)
        bits = bits[2 * zeros + 1 :]


def _check(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)[:_CHECK_BYTES]
