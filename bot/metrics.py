"""Prometheus metrics. Labels come from small fixed sets, never from users."""

from prometheus_client import Counter, Gauge, Histogram

UPDATES = Counter("dicedon_updates", "Updates received, by outcome", ["outcome"])
UPDATE_SECONDS = Histogram("dicedon_update_seconds", "Time taken to handle an update")
COMMANDS = Counter("dicedon_commands", "Commands used", ["command", "surface"])
API_FAILURES = Counter("dicedon_api_failures", "Failed Bot API calls", ["method", "failure"])
DROPPED_REPLIES = Counter(
    "dicedon_dropped_replies", "Replies given up because a queue was full or a chat failed"
)
GAME_ERRORS = Counter("dicedon_game_errors", "Games ended by an error")
GAMES = Gauge("dicedon_games", "Lobbies and games in the database")
QUEUED = Gauge("dicedon_queued_messages", "Game messages waiting to be sent")
