"""A scripted game, which can be played through any trouble and then again undisturbed, for comparison.

It has changed votes, a tie by night and one by day, and either ending. The players go only by what they see.
"""

import base64
import re
from collections import Counter
from itertools import groupby
from unittest.mock import patch

from bot.dice.chance import SEED_BYTES
from bot.sandbox import BadGateway, Refuse
from bot.telegram.mafia.buttons import GAME_ROUTE
from tests.support.players import NAMES, Party, choice_buttons, role_of

PHASE_SECONDS = 600
_SIZE = 8
_UNDER_CARD = "\n\nNight 1"


class ScriptedGame(Party):
    """Each move returns False, having done nothing, until the bot has shown what it needs."""

    def __init__(self, world, number):
        people = [world.person(name) for name in NAMES[:_SIZE]]
        super().__init__(None, people, world.group("Friends", people))
        self.number = number
        self._last_move = None

    def open(self):
        self.host.say("/mafia", self.group)
        return True

    def fill(self):
        for person in self.people[1:]:
            person.say("/register", self.group)
        for command in (f"/opt NIGHT-TIME {PHASE_SECONDS}", f"/opt DAY-TIME {PHASE_SECONDS}", "/start 2 0 0"):
            self.host.say(command, self.group)
        return True

    def night(self, number, *, split=False):
        heading = f"Night {number}"
        if not self.shows(heading) or not all(_prompt(person.received(), heading) for person in self.living):
            return False
        first, second, *_ = self.citizens
        victims = dict(zip(self.mafia, [first, second if split else first], strict=False))
        return self._choose(
            [(one, "kill" if one in victims else "sleep", victims.get(one)) for one in self.living]
        )

    def day(self, number, *, victim=None):
        """With no victim's role, two Citizens tie."""
        if not self.shows(f"Day {number}"):
            return False
        if victim:
            accused = next(person for person in self.living if role_of(person) == victim)
            votes = {person: None if person is accused else accused for person in self.living}
        else:
            first, second, *_ = self.citizens
            others = [person for person in self.living if person not in (first, second)]
            votes = {first: second, second: first} | dict(zip(others, [first, second, None], strict=True))
        return self._choose([(person, "vote", target, self.group) for person, target in votes.items()])

    def last_move(self):
        """Apart from the others, since it may end the phase, and presses can overtake each other."""
        self.tap(*self._last_move)
        return True

    def shows(self, heading):
        board = _prompt(self.group.messages, heading)
        if board:
            seats = re.findall(r"^\W*(\d+)\. ", board.text, re.MULTILINE)
            self.dead = [person for seat, person in enumerate(self.people, 1) if str(seat) not in seats]
        return board is not None

    @property
    def seed(self):
        """From the ending's proof, or None before it."""
        proof = re.search(r"dicedon verify (\S+)", self.transcript)
        return proof and base64.urlsafe_b64decode(proof[1] + "==")[1 : 1 + SEED_BYTES]

    def record(self):
        """Each chat's news in order: role cards, deaths, tallies, tie-breaks, the ending and its proof."""
        return [[text for text, _ in groupby(news)] for news in self._news()]

    def sent_twice(self):
        return sum(map(len, self._news())) - sum(map(len, self.record()))

    def _news(self):
        # Screens are left out, since how many of their edits collapse depends on timing.
        return [
            [
                _unordered(message.text.partition(_UNDER_CARD)[0])
                for message in chat.messages
                if message.from_bot and not message.reply_to and _is_news(message)
            ]
            for chat in (self.group, *(person.private for person in self.people))
        ]

    def _choose(self, moves):
        """Each makes another choice first: counted again later, it would undo the real one."""
        *moves, self._last_move = moves
        for person, verb, target, *chat in moves:
            if verb != "sleep":
                decoy = next(other for other in self.citizens + self.mafia if other not in (person, target))
                self.tap(person, verb, decoy, *chat)
            self.tap(person, verb, target, *chat)
        return True


def _unordered(text):
    """Voters and equal counts are listed as the presses arrived, and Telegram does not fix that order."""
    return "\n".join(sorted(" ".join(sorted(re.findall(r"[\w-]+", line))) for line in text.splitlines()))


def _prompt(messages, heading):
    """The newest board or night prompt under this heading."""
    for message in filter(_is_screen, reversed(messages)):
        asks = message.chat.type != "private" or choice_buttons(message, "sleep")
        if asks and re.search(f"^{heading}", message.text, re.MULTILINE):
            return message
    return None


def _is_news(message):
    """The first prompt counts for the role card above it."""
    return _UNDER_CARD in message.history[0].text or not _is_screen(message)


def _is_screen(message):
    first_buttons = (button for row in message.history[0].keyboard for button in row)
    return any((button.data or "").startswith(f"{GAME_ROUTE}:") for button in first_buttons)


class Deadline:
    """A step in which nobody acts: the clock runs until the next phase shows."""

    def __init__(self, heading):
        self._heading = heading

    def __call__(self, game):
        return game.shows(self._heading)


# All games take a step together, and the next begins when the bot has confirmed every update of it.
STEPS = [
    ScriptedGame.open,
    ScriptedGame.fill,
    lambda game: game.night(1, split=True),
    ScriptedGame.last_move,
    Deadline("Day 1"),
    lambda game: game.day(1, victim="mafioso"),
    ScriptedGame.last_move,
    lambda game: game.night(2),
    ScriptedGame.last_move,
    lambda game: game.day(2),
    ScriptedGame.last_move,
    Deadline("Night 3"),
    lambda game: game.night(3),
    ScriptedGame.last_move,
    lambda game: game.day(3, victim="citizen" if game.number % 2 else "mafioso"),
    ScriptedGame.last_move,
    lambda game: game.seed is not None,
]


def make_telegram_unreliable(world, chance, share):
    """That share of all calls gets a 429, and as many a 502. Returns a running count of each."""
    faults, counts = {"429s": Refuse.flood(1), "502s": BadGateway()}, Counter()

    def fault(_call):
        if chance.random() >= 2 * share:
            return None
        name = chance.choice(list(faults))
        counts[name] += 1
        return faults[name]

    world.faults.hook = fault
    return counts


def confirmed_presses(world, count):
    """The latest, for repeating. One still on its way would overtake those before it."""
    assert not world.updates.pending
    return [update for update in world.updates.log if "callback_query" in update.body][-count:]


async def replay(stage, played):
    """The same games, from the seeds in their proofs, on a running stage where nothing goes wrong."""
    games = [ScriptedGame(stage.world, game.number) for game in played]
    for game, original in zip(games, played, strict=True):
        with patch("bot.hosting.preferences.new_seed", return_value=original.seed):
            game.open()
            await stage.settle()
    for step in STEPS[1:]:
        if isinstance(step, Deadline):
            await stage.wait(PHASE_SECONDS, step=60)
        for game in games:
            assert step(game)
            await stage.settle()
    return games
