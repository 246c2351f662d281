"""Names for the requests that are not a command's word. Each has a space, so that none can be typed."""

TALK = "plain talk"
USAGE = "unknown verb"
JOIN_BY_LINK = "join by link"
JOIN_BY_CODE = "join by code"
BACK_TO_GAME = "back to game"
LAST_WORDS = "last words"
