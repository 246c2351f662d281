"""How the store fails. No error has a text: a driver's may quote the values in a statement."""


class StoreError(Exception):
    """The database refused a statement."""


class DatabaseAwayError(StoreError):
    """It is down, busy or read-only, so the same work may succeed later."""


class DamagedRowError(Exception):
    """It does not open with the key."""
