"""Small sealed values found by name: groups' options, and the bot's own notes."""

import json
from typing import Any

from bot.store.table import Table


class Records(Table):
    def get(self, *name: str | int) -> Any:
        key = self._keys.hash(*name)
        sealed = self._sql.value("SELECT sealed FROM records WHERE id = :key", key=key)
        return None if sealed is None else json.loads(self._keys.unseal(sealed, key))

    def put(self, *name: str | int, value: object) -> None:
        key = self._keys.hash(*name)
        self._sql.run(
            "INSERT INTO records (id, sealed) VALUES (:key, :sealed) "
            "ON CONFLICT (id) DO UPDATE SET sealed = excluded.sealed",
            key=key,
            sealed=self._keys.seal(json.dumps(value).encode(), key),
        )

    def delete(self, *name: str | int) -> None:
        self._sql.run("DELETE FROM records WHERE id = :key", key=self._keys.hash(*name))
