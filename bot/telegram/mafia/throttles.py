"""How often one person, or one group, may do the things that cost others something."""

from bot.telegram.updates.incoming import Services


class Throttles:
    def __init__(self, services: Services) -> None:
        self.code_guesses = services.throttle(8, 300)
        self.public_talk = services.throttle(6, 20)
        self.lobbies_opened = services.throttle(2, 60)
        self.boards_reposted = services.throttle(2, 60)
        self.urgent_answers = services.throttle(5, 60)
        self.links_offered = services.throttle(1, 30)
        self.silence_explained = services.throttle(1, 60)
