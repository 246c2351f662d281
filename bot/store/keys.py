"""Separate keys for hashing, sealing and signing, all derived from one root."""

import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from bot.errors import OperatorError
from bot.store.errors import DamagedRowError

KEY_FILE = "secret.key"
_NONCE_BYTES = 12
_HASH_BYTES = 16


class Keys:
    def __init__(self, root: str) -> None:
        hashing, sealing, signing = (
            hmac.digest(root.encode(), purpose, "sha256") for purpose in (b"hashing", b"sealing", b"signing")
        )
        self._hashing, self._signing = (hmac.new(key, digestmod="sha256") for key in (hashing, signing))
        self._cipher = AESGCM(sealing)

    def hash(self, *parts: str | int) -> bytes:
        """Stands for `parts` in the database and the logs. The first part says what kind of thing it is."""
        return _digest(self._hashing, parts)[:_HASH_BYTES]

    def sign(self, *parts: str | int) -> bytes:
        """32 bytes that only this bot can compute, for buttons and links. The first part is the purpose."""
        return _digest(self._signing, parts)

    def seal(self, plain: bytes, owner: bytes) -> bytes:
        """Binds the secret to its `owner`, so that it cannot be moved to another row."""
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, plain, owner)

    def unseal(self, sealed: bytes, owner: bytes) -> bytes:
        try:
            return self._cipher.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], owner)
        except (InvalidTag, TypeError, ValueError):
            raise DamagedRowError from None


def _digest(keyed: hmac.HMAC, parts: tuple[str | int, ...]) -> bytes:
    # Lengths keep ("ab", "c") apart from ("a", "bc").
    message = "".join([f"{len(text)}:{text}" for text in map(str, parts)])
    digest = keyed.copy()
    digest.update(message.encode(errors="surrogatepass"))
    return digest.digest()


def read_root_key(folder: Path) -> str | None:
    """None if `folder` holds none."""
    try:
        return (folder / KEY_FILE).read_text().strip()
    except FileNotFoundError:
        return None
    except (OSError, UnicodeDecodeError):
        raise OperatorError(
            f"{KEY_FILE} in DATA_DIR cannot be read: let the bot's user read it, or restore it."
        ) from None


def generate_root_key(folder: Path) -> None:
    """Readable by its owner alone."""
    with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
        draft.write(secrets.token_urlsafe(32))
        draft.flush()
        os.fsync(draft.fileno())
        # A link appears whole or not at all, and never replaces a key that is in use.
        with suppress(FileExistsError):
            os.link(draft.name, folder / KEY_FILE)
