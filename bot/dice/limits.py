"""How much one message may ask for."""

MAX_DICE = 100
"""Draws in one roll. Explosions and rerolls are draws too, so no die can have more than this many."""
MAX_MESSAGE_DICE = 1_000
MAX_STEPS = 5_000
"""Work in one message: a step for each character rolled, and for each die that a modifier judges."""
MAX_SIDES = 10**15
MAX_EXPONENT = 300
MAX_VALUE = 10**MAX_EXPONENT
MAX_NESTING = 64
MAX_NOTATION = 1_000
"""Characters, labels aside."""
MAX_TEXT = 8_192
"""Characters with the labels: twice what a Telegram message holds."""
MAX_REPEATS = 20
MAX_ROLLS = 10
MAX_OPTIONS = 100
MAX_BUTTONS = 12
MAX_COMBATANTS = 40
