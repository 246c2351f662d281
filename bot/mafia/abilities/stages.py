"""The stages that the abilities here resolve in. A scenario's night puts them in order."""

from bot.mafia.model.abilities import Stage

JAILING = Stage("jail")
WARDING = Stage("ward")
BLOCKING = Stage("block")
CONTROLLING = Stage("control")
SWAPPING = Stage("swap")
CURSING = Stage("curse")
SLAUGHTERING = Stage("slaughter")
AVENGING = Stage("avenge")
PROTECTING = Stage("protect")
DECEIVING = Stage("deceive")
KILLING = Stage("kill")
CONVERTING = Stage("convert")
INVESTIGATING = Stage("investigate")
SILENCING = Stage("silence")
ARMING = Stage("arm")
