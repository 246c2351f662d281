"""The two ways in which the sandbox says no: to the bot, and to a person."""

from http import HTTPStatus
from typing import Any

Json = dict[str, Any]


class ApiError(Exception):
    """A refusal in Telegram's words, such as `Bad Request: chat not found`."""

    def __init__(self, code: int, reason: str = "", **parameters: int) -> None:
        self.code = code
        self.description = HTTPStatus(code).phrase + (f": {reason}" if reason else "")
        self.parameters = parameters
        super().__init__(self.description)

    def to_json(self) -> Json:
        body: Json = {"ok": False, "error_code": self.code, "description": self.description}
        return body | present(parameters=self.parameters or None)


class NotPossible(Exception):
    """A person tried something that no Telegram app would let them do."""


def too_many_requests(retry_after: int) -> ApiError:
    return ApiError(429, f"retry after {retry_after}", retry_after=retry_after)


def present(**fields: object) -> Json:
    """Telegram leaves out the optional fields that are unset or false."""
    return {name: value for name, value in fields.items() if value is not None and value is not False}
