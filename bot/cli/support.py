"""What the subcommands share: `CommandError`, loading the settings, and setting up logging."""

import logging
import os
from pathlib import Path

from pydantic import ValidationError

from bot.discord_internals import silence_voice_warnings
from bot.encodings import SETTINGS_ENCODINGS, encoding_of
from bot.settings import Settings

ENV_FILE = Path(".env")
MISNAMED_ENV_FILE = ".env.txt"
"""The name that Windows Notepad gives a file that is saved as `.env`."""


class CommandError(Exception):
    """The command cannot go on. The message says what to do, and is shown with no traceback."""


def misnamed_env_file() -> str:
    """Return a warning if there is a `.env.txt` file, which should be `.env`, or else ""."""
    if not os.path.isfile(MISNAMED_ENV_FILE):  # noqa: PTH113 - it never raises
        return ""
    return f"The file {MISNAMED_ENV_FILE} is not read. Rename it to .env, with no .txt at the end."


def read_env_file() -> tuple[bytes, str]:
    """Return the bytes of `.env` and its detected encoding.

    The bytes are empty if it is missing.
    """
    if not ENV_FILE.is_file():
        return b"", "utf-8"
    content = ENV_FILE.read_bytes()
    return content, encoding_of(content, SETTINGS_ENCODINGS)


def load_settings() -> Settings:
    try:
        _content, encoding = read_env_file()
        return Settings(_env_file_encoding=encoding)
    except ValidationError as error:
        faults = (
            f"{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        )
        raise CommandError(
            "\n".join((*faults, "Correct this in .env or the environment. See .env.example."))
        ) from None
    except UnicodeDecodeError:
        raise CommandError("The file .env cannot be read. Save it as UTF-8.") from None
    except OSError as error:
        raise CommandError(f"{error.filename} cannot be read: {error.strerror}.") from None


def set_up_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG these libraries print every request and statement, with the cards in them.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.root.level))
    silence_voice_warnings()
