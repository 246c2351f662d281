"""Settings, from the environment or a `.env` file in the working folder."""

import re
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import OperatorError

LOOPBACK = "127.0.0.1"
_WEB_ADDRESS = "a full address such as https://dice.example.org"
_PROXY_ADDRESS = "http://HOST:PORT or socks5://HOST:PORT, with any %-encoded USER:PASSWORD@ before the host"
_PROXY_PORTS = {"http": 80, "socks5": 1080}


class Proxy(NamedTuple):
    setting: str
    url: str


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


def _proxy_url(url: str) -> str:
    """As curl reads it: with no scheme it is HTTP, and the port may be left out."""
    parts = urlsplit(url if "://" in url else f"http://{url}")
    scheme = "socks5" if parts.scheme == "socks5h" else parts.scheme
    if (
        scheme not in _PROXY_PORTS
        or not parts.hostname
        or parts.path.strip("/")
        or parts.query
        or parts.fragment
    ):
        raise ValueError
    return f"{scheme}://{parts.netloc}" + ("" if parts.port else f":{_PROXY_PORTS[scheme]}")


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
    telegram_proxy: Annotated[str, AfterValidator(_proxy_url)] | None = Field(
        None, repr=False, description=_PROXY_ADDRESS
    )
    https_proxy: str | None = Field(None, repr=False)
    all_proxy: str | None = Field(None, repr=False)
    no_proxy: str = ""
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

    @property
    def may_be_one_of_many(self) -> bool:
        """Only one process can poll, or use SQLite."""
        return bool(self.public_url and self.database_url)

    @property
    def proxy(self) -> Proxy | None:
        """The way to the Bot API. The machine's own settings are judged only if they are used."""
        if self.telegram_proxy:
            return Proxy("TELEGRAM_PROXY", self.telegram_proxy)
        setting, url = (
            ("HTTPS_PROXY", self.https_proxy) if self.https_proxy else ("ALL_PROXY", self.all_proxy)
        )
        if not url or proxy_bypass_environment(urlsplit(self.telegram_api_url).netloc, {"no": self.no_proxy}):
            return None
        try:
            return Proxy(setting, _proxy_url(url))
        except ValueError:
            raise OperatorError(
                f"{setting} cannot be used: set TELEGRAM_PROXY to {_PROXY_ADDRESS}."
            ) from None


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
