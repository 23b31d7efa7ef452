"""The bot's settings, read from the environment or a `.env` file. `.env.example` explains each."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

DEFAULT_BACKUP_DAYS = 7
_QUOTED = re.compile(r"""\s*["'“”](.*)["'“”]\s*""")
LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]


def _default_database() -> Path:
    return platformdirs.user_data_path("rackbot", appauthor=False) / "rackbot.db"


def _expand_home(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError(f"the home folder {path.parts[0]} does not exist") from None


def _address(host: str) -> str:
    return str(ipaddress.ip_address(host))


def unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return quoted[1] if quoted else text


def one_word(token: str) -> str:
    token = unquoted(token)
    if not re.fullmatch(r"\s*[!-~]+\s*", token):
        raise ValueError("a token is one word of ASCII characters, so copy it again")
    return token.strip()


def _secret_word(token: SecretStr) -> SecretStr:
    return SecretStr(one_word(token.get_secret_value()))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: Annotated[SecretStr, AfterValidator(_secret_word)] | None = None
    discord_token_file: Annotated[Path, AfterValidator(_expand_home)] | None = None
    database_path: Annotated[Path, AfterValidator(_expand_home)] = Field(
        default_factory=_default_database
    )
    backup_days: int = Field(default=DEFAULT_BACKUP_DAYS, ge=0, le=3650)
    log_level: Annotated[LogLevel, BeforeValidator(str.upper)] = "INFO"
    shard_count: int = Field(default=1, ge=1)
    monitor_port: int | None = Field(default=None, ge=1, le=65535)
    monitor_host: Annotated[str, AfterValidator(_address)] = "127.0.0.1"

    @model_validator(mode="before")
    @classmethod
    def _without_quotes(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Remove the quotation marks around values, which `docker run --env-file` leaves in."""
        values = {name: unquoted(v) if isinstance(v, str) else v for name, v in given.items()}
        return {name: value for name, value in values.items() if value != ""}
