"""What the subcommands share."""

import codecs
from pathlib import Path

from pydantic import ValidationError

from bot.settings import Settings


class CommandError(Exception):
    """The command cannot go on. The message says what to do, and is shown with no traceback."""


def encoding_of(file: Path) -> str:
    """Windows PowerShell writes UTF-16, and an older Notepad Windows-1252."""
    content = file.read_bytes() if file.is_file() else b""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if content.decode(errors="ignore").encode() == content else "cp1252"


def load_settings() -> Settings:
    try:
        return Settings(_env_file_encoding=encoding_of(Path(".env")))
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
