"""Applying the numbered SQL migrations. A database's `user_version` is the last one applied."""

import functools
from importlib import resources
from pathlib import Path

import aiosqlite

from bot.decks import shipped
from bot.decks.memory import fingerprint
from bot.decks.removed import key_of
from bot.store.errors import StoreError
from bot.store.keyed_hash import keyed_hash


@functools.cache
def migrations() -> tuple[str, ...]:
    folder = resources.files("bot.store") / "migrations"
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    return tuple(file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql"))


async def version_of(connection: aiosqlite.Connection, path: Path) -> int:
    """Return the database's schema version, which is 0 if it is empty.

    Raises StoreError if a newer Rackbot or another program wrote the file.
    """
    [(version, tables)] = await connection.execute_fetchall(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    )
    if version > len(migrations()):
        raise StoreError(
            f"{path} was written by a newer Rackbot (format {version}; this one reads up to "
            f"{len(migrations())}). It was left untouched. Upgrade Rackbot, or restore a backup."
        )
    if version == 0 and tables:
        raise StoreError(f"{path} is another program's database. Set DATABASE_PATH to a new file.")
    return int(version)


async def _add_functions(connection: aiosqlite.Connection) -> None:
    """Make `fingerprint`, `key_of`, `keyed_hash` and `is_shipped` callable in migrations' SQL.

    `is_shipped(text)` is true if the text is an answer card in a built-in deck.
    """

    @functools.cache
    def shipped_answers() -> set[str]:
        return {answer for name in shipped.files() for answer in shipped.load(name).answers}

    await connection.create_function("fingerprint", 1, fingerprint)
    await connection.create_function("key_of", 1, key_of)
    await connection.create_function("keyed_hash", 2, keyed_hash)
    await connection.create_function("is_shipped", 1, lambda text: text in shipped_answers())


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    """Apply every migration after `version`, in one transaction."""
    await _add_functions(connection)
    script = "\n".join(migrations()[version:])
    await connection.executescript(
        f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {len(migrations())};\nCOMMIT;"
    )
