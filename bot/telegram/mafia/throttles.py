"""How often one person, or one group, may do the things that cost others something."""

from bot.limits import Throttle
from bot.telegram.updates.incoming import Services


class Throttles:
    def __init__(self, services: Services) -> None:
        self.code_guesses = Throttle(8, 300, services.clock)
        """It guards the codes, so it holds where sends are not paced too."""
        self.flood_warnings = services.throttle(1, 20)
        self.lobbies_opened = services.throttle(2, 60)
        self.boards_reposted = services.throttle(2, 60)
        self.urgent_answers = services.throttle(5, 60)
        self.links_offered = services.throttle(1, 30)
        self.deletion_explained = services.throttle(1, 1800)
        self.silence_explained = services.throttle(1, 60)
