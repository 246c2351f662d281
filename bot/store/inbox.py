"""Updates that Telegram has been told are received, kept until they have been handled."""

from collections.abc import Mapping

from bot.store.table import Table


class Inbox(Table):
    def add(self, updates: Mapping[int, bytes]) -> None:
        rows = [
            {"key": self._key(number), "sealed": self._keys.seal(content, self._key(number))}
            for number, content in updates.items()
        ]
        self._sql.run_for_each(
            "INSERT INTO inbox (id, sealed) VALUES (:key, :sealed) ON CONFLICT DO NOTHING", rows
        )

    def remove(self, update_id: int) -> None:
        self._sql.run("DELETE FROM inbox WHERE id = :key", key=self._key(update_id))

    def contents(self) -> list[bytes]:
        """In no order. Damaged rows are deleted."""
        opened = {
            key: self._readable(sealed, key) for key, sealed in self._sql.rows("SELECT id, sealed FROM inbox")
        }
        damaged = [{"key": key} for key, content in opened.items() if not content]
        self._sql.run_for_each("DELETE FROM inbox WHERE id = :key", damaged)
        return [content for content in opened.values() if content]

    def _key(self, update_id: int) -> bytes:
        return self._keys.hash("inbox", update_id)
