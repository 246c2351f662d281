from bot.settings import LOOPBACK
from bot.web.serving import listen


def free_port():
    """For a process that opens the port itself."""
    with listen(LOOPBACK, 0) as probe:
        return probe.getsockname()[1]
