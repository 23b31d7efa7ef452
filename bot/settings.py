"""The settings, from the environment or a `.env` file. `.env.example` explains each."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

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


def one_word(token: str) -> str:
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
    log_level: Annotated[LogLevel, BeforeValidator(str.upper)] = "INFO"
    shard_count: int = Field(default=1, ge=1)
    monitor_port: int | None = Field(default=None, ge=1, le=65535)
    monitor_host: Annotated[str, AfterValidator(_address)] = "127.0.0.1"
