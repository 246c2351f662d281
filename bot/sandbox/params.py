"""Reads a call's parameters, which a form gives as strings and JSON as values."""

import json
from typing import Any, TypeVar

from bot.sandbox.errors import ApiError

_Container = TypeVar("_Container", dict[str, Any], list[Any])


class Params(dict[str, Any]):
    @property
    def chat_id(self) -> int | None:
        text = self.text("chat_id")
        return int(text) if text.removeprefix("-").isdecimal() else None

    def text(self, name: str) -> str:
        value = self.get(name)
        return "" if value is None else str(value)

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def number(self, name: str, default: int = 0) -> int:
        try:
            return int(self.text(name) or default)
        except ValueError:
            raise ApiError(400, f'field "{name}" must be a valid Number') from None

    def object(self, name: str) -> "Params":
        return Params(self._nested(name, dict))

    def array(self, name: str) -> list[Any]:
        return self._nested(name, list)

    def objects(self, name: str) -> list["Params"]:
        return [Params({name: item}).object(name) for item in self.array(name)]

    def _nested(self, name: str, kind: type[_Container]) -> _Container:
        value = self.get(name) or kind()
        try:
            value = json.loads(value) if isinstance(value, str) else value
        except ValueError:
            value = None
        if not isinstance(value, kind):
            raise ApiError(400, f"can't parse {name.replace('_', ' ')} JSON object")
        return value
