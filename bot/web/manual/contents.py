"""What the manual lists. Each name here is the end of a catalogue key."""

from datetime import timedelta
from functools import cache

from bot.dice import limits
from bot.dice.results import kept_pools
from bot.dice.rolling import Rolled, roll_message
from bot.dice.systems.games import SYSTEMS
from bot.mafia import (
    MAX_RELAYED_PEOPLE,
)
from bot.telegram.fight.saving import KEPT_SECONDS
from bot.web.manual.mafia import mafia_contents

# Under `manual.command.`: each as someone might type it.
DICE_COMMANDS = {
    "roll": "/roll 2d6+3",
    "full": "/full 4d6kh3",
    "random": "/random 5-10",
    "ask": "/ask …",
    "pick": "/pick 🍕, 🍣, 🌮",
    "panel": "/panel ⚔️: d20+7; 💥: 2d6+4",
    "secret": "/secret d20+3",
    "init": "/init 🧝 +3, 🧙 -1, 🐉 2d6",
    "odds": "/odds d20+7 vs 15",
}
MAFIA_COMMANDS = {
    "mafia": ["/mafia"],
    "chaos": ["/startchaos"],
    "solo": ["/mafia solo"],
    "config": ["/config", "/opt"],
    "setup": ["/setup"],
    "register": ["/register", "/leave"],
    "start": ["/start", "/start 2 1 0"],
    "list": ["/list", "/count", "/vote"],
    "learn": ["/mafia role", "/mafia roles", "/mafia rules"],
    "night": ["/kill 3", "/heal 3", "/whois 3", "/sleep"],
    "punish": ["/punish 3"],
    "statements": ["/claim …", "/accuse 3", "/vouch 3", "/question 3"],
    "trial": ["/mafia guilty", "/mafia innocent", "/mafia abstain", "/mafia skip"],
    "wish": ["/wish …"],
    "time": ["/timeout", "/extend"],
    "drop": ["/drop 3"],
    "validate": ["/validate 3", "/restart"],
    "stop": ["/stop"],
    "mute": ["/mafia mute 3"],
    "next": ["/nextgame", "/stopwaiting"],
    "stats": ["/stats"],
    "aliases": ["/game", "/join", "/flee", "/players", "/forcestart", "/lynch 3", "/unvote"],
    "privacy": ["/privacy", "/forget"],
}

# Topics under `manual.notation.`, and their examples under `manual.example.`.
NOTATION = {
    "basics": {
        "sum": "2d6+3",
        "percentile": "d%",
        "arithmetic": "floor((d8+2)*3/2)",
        "computed": "(d4)d6",
        "shorthand": "4 6",
        "fate": "4dF+2",
        "digit_dice": "dd66",
    },
    "modifiers": {
        "keep": "4d6kh3",
        "drop": "5d6dl2",
        "explode": "3d6!",
        "explode_once": "3d6!o",
        "compound": "3d6!!",
        "penetrate": "3d6!p",
        "reroll": "3d6r<3",
        "reroll_once": "3d6ro1",
        "unique": "4d6u",
        "clamp": "4d6min2max5",
        "sort": "5d8sd",
        "marks": "4d20cs>=15cf<5",
    },
    "counts": {
        "count": "5d10>=6",
        "failures": "5d10>=8f<=2",
        "doubles": "7d10>=7ds10",
        "count_sum": "{4d6>=5}+2",
        "group": "{2d6, d12}kh1",
        "pool": "{2d6+d8}kh2",
        "check": "d20+7 vs 15",
    },
    "attacks": {"attack": "d20+7 ac 15", "damage": "d20+7 ac 15; d8+4", "critical": "2d6+3 crit"},
    "several": {
        "advantage": "d20+5 adv",
        "repeat": "3xd20+4",
        "several": "d20+5; 2d6+3",
        "label": 'd20+5 "🏹"',
        "term_label": "2d6[🔥]+d4[❄️]",
    },
    "typing": {"letters": "2к6+1д4", "digits": "۳d۶×۲", "keywords": "к20+5 против 15"},
}

# Under `manual.limit.`.
LIMITS = {
    "dice": limits.MAX_DICE,
    "message_dice": limits.MAX_MESSAGE_DICE,
    "rolls": limits.MAX_ROLLS,
    "repeats": limits.MAX_REPEATS,
    "notation": limits.MAX_NOTATION,
    "nesting": limits.MAX_NESTING,
    "steps": limits.MAX_STEPS,
    "sides": limits.MAX_SIDES,
    "value": limits.MAX_VALUE,
    "options": limits.MAX_OPTIONS,
    "buttons": limits.MAX_BUTTONS,
    "combatants": limits.MAX_COMBATANTS,
    "relayed": MAX_RELAYED_PEOPLE,
}
QUESTIONS = ("fair", "edit", "silent", "language", "restart")
STARTERS = (
    "2d6+3",
    "d20+5 adv",
    "d20+7 vs 15",
    "6x4d6kh3",
    "3d6!",
    "7d10>=6f1",
    "d20+7 ac 15; d8+4",
    "coc 60 b1",
    "vtm7h2",
    'd20+5 "⚔️"; 2d6+3 "💥"',
)
_TRIES = 8


@cache
def manual_contents() -> dict[str, object]:
    """The templates' variables, with the examples rolled once for the life of the process."""
    examples = [text for topic in NOTATION.values() for text in topic.values()]
    examples += [text for system in SYSTEMS.values() for text in system.examples]
    return {
        "dice_commands": DICE_COMMANDS,
        "mafia_commands": MAFIA_COMMANDS,
        "notation": NOTATION,
        "systems": list(SYSTEMS.values()),
        "rolled": {text: _telling_roll(text) for text in examples},
        "fight_days": timedelta(seconds=KEPT_SECONDS).days,
        "limits": LIMITS,
        "questions": QUESTIONS,
        "starters": STARTERS,
        **mafia_contents(),
    }


def _telling_roll(text: str) -> tuple[Rolled, ...]:
    """The most eventful of a few, since an explosion that does not happen teaches nothing."""
    return max((roll_message(text) for _ in range(_TRIES)), key=_events)


def _events(rolls: tuple[Rolled, ...]) -> int:
    dice = (die for pool in kept_pools(rolls[0].results[0].term) for die in pool.dice)
    kinds = {(die.dropped, die.extra, die.score, die.value == die.face) for die in dice}
    # An attack that misses leaves its damage unrolled.
    return len(kinds) + sum(bool(rolled.results) for rolled in rolls)
