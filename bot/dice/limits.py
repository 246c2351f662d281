"""How much one message may ask for."""

MAX_DICE = 100
"""In one roll, with those that explosions add. A reroll adds none."""
MAX_REROLLS = 100
"""Of one die, by one modifier."""
MAX_MESSAGE_DICE = 1_000
"""Rerolls count here, which bounds the work."""
MAX_STEPS = 5_000
"""Work in one message: a step for each die that a modifier judges."""
MAX_SIDES = 10**15
MAX_EXPONENT = 300
MAX_VALUE: int = 10**MAX_EXPONENT
MAX_NESTING = 64
MAX_NOTATION = 1_000
"""Characters, labels aside."""
MAX_TEXT = 8_192
"""Characters with the labels: twice what a Telegram message holds."""
MAX_REPEATS = 20
MAX_ROLLS = 10
MAX_OPTIONS = 100
MAX_BUTTONS = 30
MAX_COMBATANTS = 40
MAX_LIST = 3_000
"""Characters of a panel's or a turn order's list."""
MAX_NAME = 32
"""Characters shown of a button's or a combatant's name."""
MAX_HIT_POINTS = 999_999
