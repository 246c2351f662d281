"""Settings, from the environment or a `.env` file in the working folder."""

import re
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import OperatorError

LOOPBACK = "127.0.0.1"
_WEB_ADDRESS = "a full address such as https://dice.example.org"


def _base_url(url: str) -> str:
    parts = urlsplit(url)
    if (
        parts.scheme not in ("http", "https")
        or not parts.hostname
        or parts.query
        or parts.fragment
        or parts.port == 0
    ):
        raise ValueError
    return url.rstrip("/")


def _database_url(url: str) -> str:
    driver_url, matched = re.subn(r"^postgres(ql)?(\+psycopg)?://", "postgresql+psycopg://", url)
    if not matched:
        raise ValueError
    return driver_url


def _folder(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError from None


_BaseUrl = Annotated[str, AfterValidator(_base_url)]
_DatabaseUrl = Annotated[str, AfterValidator(_database_url)]
_Folder = Annotated[Path, AfterValidator(_folder)]
_Level = Annotated[
    Literal["debug", "info", "warning", "error", "critical"],
    BeforeValidator(lambda name: name.strip().lower()),
]


class Settings(BaseSettings):
    """Each description finishes the sentence "set it to…" when the value is refused."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    bot_token: str | None = Field(
        None, pattern=r"^[0-9]+:[A-Za-z0-9_-]+$", repr=False, description="the token that @BotFather gave you"
    )
    telegram_api_url: _BaseUrl = Field("https://api.telegram.org", description=_WEB_ADDRESS)
    public_url: _BaseUrl | None = Field(None, description=_WEB_ADDRESS)
    host: str | None = Field(None, description="an address of this machine")
    port: int = Field(8080, ge=0, le=65535, description="a number from 0 to 65535")
    data_dir: _Folder = Field(default_factory=lambda: user_data_path("dicedon"), description="a folder")
    database_url: _DatabaseUrl | None = Field(
        None, repr=False, description="a postgres:// address, or leave it out to use SQLite"
    )
    secret_key: str | None = Field(None, repr=False, description="a long random text")
    send_rate: float = Field(
        30, ge=0, allow_inf_nan=False, description="messages a second, or 0 for no pacing"
    )
    log_level: _Level = Field("info", description="debug, info, warning or error")
    public_games: bool = Field(True, description="1 or 0")
    metrics_token: str | None = Field(None, repr=False, description="a long random text")

    @property
    def listen_host(self) -> str:
        return self.host or ("0.0.0.0" if self.public_url else LOOPBACK)


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise OperatorError("The .env file is not UTF-8 text: save it as UTF-8.") from None
    except OSError:
        raise OperatorError("The .env file cannot be read: check its permissions.") from None
    except ValidationError as error:
        # Pydantic's own message would print the value, which may be a secret.
        name = str(error.errors()[0]["loc"][0])
        cure = Settings.model_fields[name].description
        raise OperatorError(f"{name.upper()} is not valid: set it to {cure}.") from None
