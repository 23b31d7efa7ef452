"""The settings, from the environment or a `.env` file. `.env.example` explains each."""

from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]


def _default_database() -> Path:
    return platformdirs.user_data_path("rackbot", appauthor=False) / "rackbot.db"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_path: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=_default_database
    )
    log_level: Annotated[LogLevel, BeforeValidator(str.upper)] = "INFO"
    shard_count: int = Field(default=1, ge=1)
