"""How often one person may do the things that cost others something."""

from bot.telegram.updates.incoming import Services


class Throttles:
    def __init__(self, services: Services) -> None:
        self.code_guesses = services.throttle(8, 300)
        self.public_talk = services.throttle(6, 20)
