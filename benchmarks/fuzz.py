"""Coverage-guided fuzzing: `python -m benchmarks.fuzz TARGET [SECONDS]`. Needs `pip install atheris`.

An input fails if it raises anything but a `NotationError`, makes the bot log an error, or gives a message
that Telegram would refuse. Failing inputs are saved in the temporary folder that is printed first.
"""

import asyncio
import base64
import itertools
import json
import random
import sys
import tempfile
import zlib
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot"], exclude=["bot.sandbox"]):
    from bot.dice import NotationError
    from bot.dice.attempts import is_attempted_roll
    from bot.dice.chance import SeededDraw
    from bot.dice.choices import read_options
    from bot.dice.folding import fold
    from bot.dice.initiative import roll_initiative
    from bot.dice.lists import split_names
    from bot.dice.panel import read_panel
    from bot.dice.ranges import roll_random
    from bot.dice.reading import parse
    from bot.dice.rolling import roll_message
    from bot.dice.systems.games import SYSTEMS
    from bot.hosting.preferences import Preferences
    from bot.hosting.setup_codes import read_code, write_code
    from bot.i18n import translator
    from bot.mafia import SCENARIOS, Mode
    from bot.sandbox import NotPossible
    from bot.sandbox.content import parse_text
    from bot.wording.errors import error_message
    from bot.wording.notes import other_spellings
    from bot.wording.results import full_form, short_form

CASES = Path(__file__).parents[1] / "tests" / "cases"
MEMORY_MB = 1024
ODD_VALUES = [None, True, 0, -1, 2**63, 1.5, "", "\ud800", "channel", "private", [], {}]
MESSAGES = [
    *("6x4d6kh3 # stats", 'd20+5 adv "hit"; 2d6+3 “harm”', "2xd20+7 ac 15; d8[fire]+dd66\n3d6!o u crit"),
    *("6 4d10 t8ds10 ie10 ! hit", "4d10x>=9cs>=8df1", "к20+5 с помехой протв 15", "۴د۶د۱ آتش", "d20+4 d6"),
    *('d20 "a", d6 "b; d8', "Hit: d20, (Harm) 2d6mi2", "{2d6+d6}>=10", "from 5 to 10"),
]
LISTS = [
    'a | b | "c"',
    "1. Ann\n2. Bo\n\n• Cy",
    "علی، رضا؛ مینا",
    "Hit: d20+7; Harm: 2d6",
    "Ann +3, Ogre 2d6 «x»",
]
NAME_LISTS = ["Players:\n1) Ann Lee\n2) Bo", "#\tName\n1\tАня\n2\tБорис", "[Ann, Bo and Cy]", "۱- علی ۲- رضا"]
FIGHT_COMMANDS = [
    *("add Wolf +2 x3 hp 2d6", "join +3 adv", "set Ogre =14 @ann_lee", "remove wolf 1, Ann", "next", "back"),
    *("hp Ogre -7, ann +2d4", "hp Ogre 12/59", "hp Ogre -۳", "", "Ambush:\nBo-1\nGoblin +2 x2 hp 7"),
]
STATEMENTS = ["/claim doctor", "/claim", "/accuse 2", "/vouch Ada", "/question #3", "I think Ada is mafioso"]
_SAYINGS = ("/claim", "/accuse", "/vouch", "/question")

Target = tuple[Callable[[bytes], None], Iterable[str | bytes]]
"""What to do with an input, and the inputs to start from."""


def as_text(data: bytes) -> str:
    return data.decode(errors="ignore")


def notations() -> list[str]:
    typed = json.loads((CASES / "typed.json").read_text())
    lines = (CASES / "notation.jsonl").read_text().splitlines()[::10]
    return [
        *(text for kind in typed.values() for text in kind),
        *(json.loads(line)["notation"] for line in lines),
        *(example for game in SYSTEMS.values() for example in game.examples),
        *MESSAGES,
    ]


def _parses(text: str) -> bool:
    with suppress(NotationError):
        return bool(parse(text))
    return False


def folding() -> Target:
    def check(data: bytes) -> None:
        text = as_text(data)
        folded = fold(text)
        places = list(folded.places)
        assert len(places) == len(folded.text) + 1
        assert places == sorted(places)
        assert 0 <= places[0] <= places[-1] <= len(text)

    return check, [*notations(), *LISTS]


def parser() -> Target:
    persian = translator("fa")

    def check(data: bytes) -> None:
        text = as_text(data)
        try:
            rolled = roll_message(text, SeededDraw(b"fuzz"))
            answers = [
                short_form(rolled),
                full_form(rolled, persian, below=other_spellings(text, rolled, persian)),
            ]
        except NotationError as error:
            assert 0 <= error.span.start <= error.span.end <= len(text)
            answers = [error_message(error, text, persian)]
            is_attempted_roll(text, error)
            assert all(map(_parses, error.cures))
        for other_reading in (roll_random, partial(roll_message, lenient=True)):
            with suppress(NotationError):
                other_reading(text)
        for answer in answers:
            parse_text(str(answer), "HTML")

    return check, notations()


def lists() -> Target:
    def check(data: bytes) -> None:
        text = as_text(data)
        assert all(name and name in text for name in split_names(text))
        for read in (read_options, read_panel, roll_initiative):
            with suppress(NotationError):
                read(text)

    return check, LISTS


def names() -> Target:
    with atheris.instrument_imports(include=["bot"], exclude=["bot.sandbox"]):
        from bot.telegram.mafia.handlers.table.pasted_names import (
            AmbiguousListError,
            read_names,
            read_one_name,
        )
        from bot.telegram.mafia.names import MAX_NAME

    def check(data: bytes) -> None:
        found = read_one_name(as_text(data))
        assert len(found) <= 1
        with suppress(AmbiguousListError):
            found += read_names(as_text(data)).names
        for name in found:
            assert name.strip()
            assert len(name) <= MAX_NAME
            assert not {",", "\n"} & set(name)

    return check, [*LISTS, *NAME_LISTS]


def setups() -> Target:
    """Each input gets its checksum, as it would from anyone who made up a link."""

    def check(data: bytes) -> None:
        read_code(as_text(data))
        signed = zlib.crc32(data).to_bytes(4)[:2] + data
        if shared := read_code(base64.urlsafe_b64encode(signed).decode().rstrip("=")):
            for mode in Mode:
                assert shared.new_room(mode, 0, "en").public.scenario.id in SCENARIOS
            if code := write_code(shared):
                assert write_code(read_code(code)) == code

    codes = (write_code(Preferences({"SCENARIO": name, "PACE": "fast"})) for name in SCENARIOS)
    return check, [base64.urlsafe_b64decode(f"{code}==")[2:] for code in codes]


class RunningBot:
    """The real bot behind its webhook, with a lobby, a game, a table, a panel and a secret roll to aim at."""

    def __init__(self, folder: Path) -> None:
        with atheris.instrument_imports(include=["bot"], exclude=["bot.sandbox"]):
            from structlog.testing import capture_logs

            from tests.support.stage import Stage
        self._capture = capture_logs()
        self.logs = self._capture.__enter__()
        self.run = asyncio.new_event_loop().run_until_complete
        self.stage = Stage(folder / "data")
        self.run(self._set_up())

    async def _set_up(self) -> None:
        from tests.support.players import Party

        stage = await self.stage.__aenter__()
        await stage.start(webhook=True)
        lobby = await Party.in_group(stage, 5)
        for command in ("/opt", "/panel Hit: d20+7; Harm: 2d6", "/secret d20", "/mafia roles"):
            await lobby.say(lobby.host, command)
        game = await Party.playing(stage, 9, options=["SCENARIO town"])
        moderator = stage.world.person("Moderator")
        await stage.say(moderator, "/mafia table Ann, Bo, Cy, Di, Ed")
        game.host.inline("2d6")
        await stage.settle()
        self.pressers = [
            (lobby.host, lobby.group),
            (game.host, game.group),
            (game.host, None),
            (moderator, None),
        ]

    def check_logs(self) -> None:
        errors = [event for event in self.logs if event["log_level"] == "error"]
        self.logs.clear()
        if errors:
            raise errors[0].get("error") or AssertionError(errors[0]["event"])


def buttons(folder: Path) -> Target:
    bot = RunningBot(folder)
    shown = [
        (person, message)
        for person, chat in bot.pressers
        for message in person.received(chat)
        if message.buttons
    ]

    async def press(data: bytes) -> None:
        person, message = shown[data[0] % len(shown)]
        pressed = person.press_data(as_text(data[1:65]), message)
        await bot.stage.settle()
        assert pressed.answered
        assert not [event for event in bot.logs if event.get("failure") == "rejected"]

    def check(data: bytes) -> None:
        if data:
            bot.run(press(data))
            bot.check_logs()

    return check, [
        chr(place) + button.data
        for place, (_, message) in enumerate(shown)
        for button in message.buttons
        if button.data
    ]


def _typing(bot: RunningBot, say: Callable[[str], Awaitable[object]]) -> Callable[[bytes], None]:
    def check(data: bytes) -> None:
        with suppress(NotPossible):
            bot.run(say(as_text(data)))
        assert not [event for event in bot.logs if event.get("failure") == "rejected"]
        bot.check_logs()

    return check


def tracker(folder: Path) -> Target:
    """Whatever follows `/init`, in a fight that begins anew when it has ended or grown long."""
    bot = RunningBot(folder)
    stage, master, turns = bot.stage, bot.stage.world.person("Master"), itertools.count()

    async def say(text: str) -> None:
        if next(turns) % 25 == 0:
            await stage.say(master, "/init end")
            await stage.say(master, "/init Ann =18, Ogre =12 hp 59")
            await stage.press(master, "Track")
        await stage.say(master, f"/init {text}")

    return _typing(bot, say), FIGHT_COMMANDS


def statements(folder: Path) -> Target:
    """Commands and free text by day, among experts. The clock stands still, so the day lasts."""
    bot = RunningBot(folder)
    stage, person = bot.stage, bot.stage.world.person("Ann")

    async def reach_day() -> None:
        await stage.say(person, "/mafia solo town town")
        while not any(message.buttons and "Day 1" in message.text for message in person.received()):
            await stage.wait(3)

    async def say(text: str) -> None:
        if not text.lstrip().startswith(("/", "!")) or text.startswith(_SAYINGS):
            await stage.say(person, text)

    bot.run(reach_day())
    return _typing(bot, say), STATEMENTS


def webhook(folder: Path) -> Target:
    from aiohttp import ClientSession

    bot = RunningBot(folder)
    secret = {"X-Telegram-Bot-Api-Secret-Token": bot.stage.bot.services.keys.sign("webhook").hex()}
    numbers = iter(range(10**9))

    async def connect() -> ClientSession:
        return ClientSession(bot.stage.url, headers=secret)

    async def post(data: bytes) -> None:
        # A repeated id would be dropped before it reached any handler.
        body = data.replace(b'"update_id": 0', b'"update_id": %d' % next(numbers), 1)
        async with session.post("/webhook", data=body) as response:
            assert response.status in (200, 400)
        await bot.stage.settle()

    def check(data: bytes) -> None:
        bot.run(post(data))
        bot.check_logs()

    session = bot.run(connect())
    return check, [json.dumps({**update.body, "update_id": 0}) for update in bot.stage.world.updates.log]


def mutate_json(data: bytes, max_size: int, seed: int) -> bytes:
    """Changes one value of a JSON object, since changed bytes seldom get past the JSON parser."""
    chance = random.Random(seed)
    try:
        node = root = json.loads(data)
        key = chance.choice(list(node))
        while isinstance(node[key], dict) and node[key] and chance.random() < 0.9:
            node = node[key]
            key = chance.choice(list(node))
    except (ValueError, TypeError, LookupError):
        return atheris.Mutate(data, max_size)
    if chance.random() < 0.1:
        return atheris.Mutate(data, max_size)
    if isinstance(node[key], str) and chance.random() < 0.8:
        node[key] = as_text(atheris.Mutate(node[key].encode(errors="ignore") or b" ", 300))
    elif chance.random() < 0.3:
        del node[key]
    else:
        node[key] = chance.choice(ODD_VALUES)
    return json.dumps(root).encode()[:max_size]


def main(name: str, seconds: str = "600") -> None:
    folder = Path(tempfile.mkdtemp(prefix=f"dicedon-fuzz-{name}-"))
    print(folder, flush=True)
    pure = {"folding": folding, "parser": parser, "lists": lists, "names": names, "setups": setups}
    live = {"buttons": buttons, "webhook": webhook, "tracker": tracker, "statements": statements}
    check, seeds = pure[name]() if name in pure else live[name](folder)
    corpus = folder / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed if isinstance(seed, bytes) else seed.encode())
    limits = [f"-max_total_time={seconds}", f"-rss_limit_mb={MEMORY_MB}", "-max_len=4096", "-timeout=20"]
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", "-print_final_stats=1", *limits]
    atheris.Setup(arguments, check, **({"custom_mutator": mutate_json} if name == "webhook" else {}))
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
