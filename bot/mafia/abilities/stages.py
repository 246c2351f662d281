"""The stages that the abilities here resolve in. A scenario's night puts them in order."""

from bot.mafia.model.abilities import Stage

JAILING = Stage("jail")
WARDING = Stage("ward")
BLOCKING = Stage("block")
CONTROLLING = Stage("control")
SWAPPING = Stage("swap")
CURSING = Stage("curse", sways_checks=False)
SLAUGHTERING = Stage("slaughter")
AVENGING = Stage("avenge", sways_checks=False)
PROTECTING = Stage("protect", sways_checks=False, notifies=False)
DECEIVING = Stage("deceive")
KILLING = Stage("kill", sways_checks=False, notifies=False)
REVIVING = Stage("revive", sways_checks=False)
CONVERTING = Stage("convert", sways_checks=False)
INVESTIGATING = Stage("investigate", sways_checks=False, notifies=False)
SILENCING = Stage("silence", sways_checks=False)
ARMING = Stage("arm", sways_checks=False)
