"""Names for the requests that are not a command's word. Each has a space, so that none can be typed."""

TALK = "plain talk"
USAGE = "unknown verb"
JOIN_BY_LINK = "join by link"
JOIN_BY_CODE = "join by code"
SETUP_BY_LINK = "set-up by link"
WIDEST_GAME = "widest game"
LAST_WORDS = "last words"
