"""What a new lobby starts from. The options that a group's admins set are kept until the bot is removed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import structlog

from bot.dice.chance import new_seed
from bot.hosting.room import Room
from bot.mafia import Lineup, Mode, Option, OptionValue, Rules, new_game, rules_for, settings_of
from bot.store.database import Transaction
from bot.store.errors import DamagedRowError

log = structlog.get_logger()

LANG = "LANG"
ALIASES = "ALIASES"
CHAT_OPTIONS = (LANG, ALIASES)
"""They belong to the chat, so the rules and the set-ups know nothing of them."""
_RECORD = "options"


@dataclass(frozen=True)
class Preferences:
    options: dict[str, OptionValue] = field(default_factory=dict)
    """The rules' own, and the chat's."""
    lineup: Lineup = field(default_factory=Lineup)

    @classmethod
    def of(cls, room: Room) -> "Preferences":
        return cls({**room.game.rules.options, LANG: room.language}, room.game.lineup)

    def over(self, defaults: Mapping[str, OptionValue]) -> "Preferences":
        return Preferences({**defaults, **self.options}, self.lineup)

    def instead_of(self, saved: Mapping[str, OptionValue]) -> "Preferences":
        """As a set-up in a group, whose saved options then change nothing of it, even in a rematch."""
        rules = self.rules(Mode.GROUP)
        own = {name: value if name in CHAT_OPTIONS else rules[Option(name)] for name, value in saved.items()}
        return self.over(own)

    def reset(self) -> "Preferences":
        """Keeps the scenario, the roles and the chat's options."""
        kept = {name: self.options[name] for name in (Option.SCENARIO, *CHAT_OPTIONS) if name in self.options}
        return Preferences(kept, self.lineup)

    def with_option(self, name: str, value: OptionValue) -> "Preferences":
        """Edited roles belong to their scenario."""
        keeps_roles = name != Option.SCENARIO or value == self.rules(Mode.GROUP).scenario
        return Preferences(self.options | settings_of(name, value), self.lineup if keeps_roles else Lineup())

    def rules(self, mode: Mode) -> Rules:
        options = {name: value for name, value in self.options.items() if name not in CHAT_OPTIONS}
        return rules_for(mode, options)

    def new_room(self, mode: Mode, now: float, default_language: str, moderator: int | None = None) -> Room:
        game = new_game(new_seed(), mode, self.rules(mode).options, now, self.lineup, moderator)
        return Room(game, str(self.options.get(LANG, default_language)))


def load_preferences(tx: Transaction, chat_id: int) -> dict[str, OptionValue]:
    """Damaged ones count as none, until an admin saves others."""
    try:
        return tx.records.get(_RECORD, chat_id) or {}
    except DamagedRowError as error:
        log.error("options damaged", error=error)
        return {}


def load_language(tx: Transaction, chat_id: int) -> str | None:
    saved = load_preferences(tx, chat_id)
    return str(saved[LANG]) if LANG in saved else None


def has_aliases(tx: Transaction, chat_id: int) -> bool:
    """Whether the commands that other bots also have are answered here without this bot's name."""
    return bool(load_preferences(tx, chat_id).get(ALIASES, 1))


def save_preference(tx: Transaction, chat_id: int, name: str, value: OptionValue) -> None:
    tx.records.put(_RECORD, chat_id, value=load_preferences(tx, chat_id) | settings_of(name, value))


def reset_preferences(tx: Transaction, chat_id: int) -> None:
    tx.records.put(_RECORD, chat_id, value=Preferences(load_preferences(tx, chat_id)).reset().options)


def forget_preferences(tx: Transaction, chat_id: int) -> None:
    tx.records.delete(_RECORD, chat_id)


def move_preferences(tx: Transaction, old_id: int, new_id: int) -> None:
    if preferences := load_preferences(tx, old_id):
        tx.records.put(_RECORD, new_id, value=preferences)
        forget_preferences(tx, old_id)
