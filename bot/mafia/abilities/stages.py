"""The stages that the abilities here resolve in. A scenario's night puts them in order."""

from bot.mafia.model.abilities import Stage

JAILING = Stage("jail")
BLOCKING = Stage("block")
PROTECTING = Stage("protect")
DECEIVING = Stage("deceive")
KILLING = Stage("kill")
CONVERTING = Stage("convert")
INVESTIGATING = Stage("investigate")
SILENCING = Stage("silence")
