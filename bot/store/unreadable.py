"""Exporting each unreadable game's snapshot to a file, for an admin to inspect or report."""

import asyncio
import glob
import logging
from pathlib import Path
from urllib.parse import quote

from bot.store import copying
from bot.store.database import Database

log = logging.getLogger(__name__)

KEPT_DAYS = 30
"""How long an unreadable game and its file are kept, in case an upgrade can read the game."""


def copy_of(database: Path, game_id: str) -> Path:
    return database.with_name(f"{database.name}.game-{quote(game_id, safe='')}.json")


async def _wanted(database: Database) -> dict[Path, bytes]:
    rows = await database.execute(
        "SELECT id, CAST(snapshot AS BLOB) FROM games WHERE set_aside IS NOT NULL"
    )
    return {copy_of(database.path, game_id): snapshot for game_id, snapshot in rows}


async def write_copies(database: Database) -> None:
    for copy, snapshot in (await _wanted(database)).items():
        await asyncio.to_thread(_write, copy, snapshot)
        log.warning("A copy of a game that cannot be read is in %s", copy.absolute())


def _write(copy: Path, snapshot: bytes) -> None:
    with copying.drafting(copy, len(snapshot)) as draft:
        draft.write_bytes(snapshot)


async def delete_stale_copies(database: Database) -> None:
    """Delete the exported file of each unreadable game that has since been deleted or become
    readable.
    """
    path, wanted = database.path, await _wanted(database)
    for copy in set(path.parent.glob(f"{glob.escape(path.name)}.game-*.json")) - wanted.keys():
        copy.unlink(missing_ok=True)
