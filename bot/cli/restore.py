"""The `rackbot restore FILE` command, and the check that tells the admin when to use it."""

import asyncio
import os
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer
from discord.ext import commands

from bot.app import INTENTS, install
from bot.backups import restoring
from bot.backups.copies import Copies
from bot.backups.restoring import STANDARD_INPUT
from bot.cli.container import require_volume
from bot.cli.support import CommandError, load_settings, set_up_logging
from bot.store import copying
from bot.store.database import Database
from bot.store.errors import DamagedError, StoreError
from bot.store.process_lock import AlreadyRunningError, process_lock
from bot.store.requirements import check_sqlite
from cogs.scores import erasing

HELP = "The backup: a path, the name of a file in backups/, or - to read the standard input."
NO_COPY = (
    "The bot has no good copy of it. If you have one, run `rackbot restore FILE`. Otherwise keep "
    "the file, which docs/admins/backups.md may help to rescue, and set DATABASE_PATH to a new one."
)


def restore(file: Annotated[Path, typer.Argument(help=HELP)]) -> None:
    """Put the backup FILE in the database's place, and keep the old one. Stop the bot first."""
    database = load_settings().database_path
    require_volume(database)
    check_sqlite()
    _refuse_root(database)
    set_up_logging("ERROR")
    file = _find(file, Copies(database))
    try:
        with process_lock(database):
            restored = restoring.restore(file, database, _forget, time.time())
    except AlreadyRunningError:
        raise CommandError(
            f"Rackbot is running on {database}. Stop it first. Nothing was changed."
        ) from None
    except StoreError as error:
        raise CommandError(f"{error} Nothing was restored.") from None
    typer.echo(f"Restored {database}. Start the bot again.")
    if restored.kept:
        typer.echo(f"The database that it replaced is kept as {restored.kept}")
    if restored.forgotten_again:
        count = restored.forgotten_again
        typer.echo(f"People who were forgotten after this backup, and now are again: {count}.")
    if not restored.knew_forgotten:
        typer.echo(
            "It is not known for sure who has been forgotten since this backup. "
            "Ask anyone who used /scores forget-me after it to use that again."
        )


def _refuse_root(database: Path) -> None:
    """Refuse to run as root if another user owns the database. They could not read the new file."""
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if is_root and database.exists() and (owner := database.stat().st_uid):
        raise CommandError(f"{database} belongs to user {owner}. Run this as that user, not root.")


def _find(file: Path, copies: Copies) -> Path:
    if file == STANDARD_INPUT:
        return file
    places = file, copies.folder / file, copies.database.parent / file
    found = next((place for place in places if os.path.isfile(place)), None)  # noqa: PTH113
    if found is None:
        names = "".join(f"\n  {copy.name}" for copy in copies.all())
        listed = f" The bot's own backups, newest first:{names}" if names else ""
        raise CommandError(f"There is no file {file} that this user can find.{listed}")
    if not os.access(found, os.R_OK):
        raise CommandError(f"This user may not read {found}. Use `rackbot restore - < FILE`.")
    return found


def _forget(path: Path, people: Mapping[int, float]) -> None:
    """Erase people from a database file by running the `forget-me` code in an offline bot.

    `people` has the time at which each was forgotten, by user id.
    """

    async def erase() -> None:
        async with (
            await Database.open(path) as database,
            commands.Bot((), help_command=None, intents=INTENTS) as bot,
        ):
            services = await install(bot, database)
            services.timers.suspended = True
            services.messages.stop()
            for user_id, at in people.items():
                await erasing.erase(services, user_id, at)

    asyncio.run(erase())


def require_whole(database: Path, mode: str) -> None:
    """Raise CommandError if the database is damaged, or is missing although it has backups.

    The check opens it in `mode`: "ro" (read-only) or "rw" (read-write). Only "rw" lets SQLite
    recover a file whose writer was killed mid-write.
    """
    copies = Copies(database)
    if copying.size_of(database):
        try:
            copying.check(database, mode)
        except DamagedError:
            good = copies.newest_good()
            advice = _advice(good) if good else NO_COPY
            raise CommandError(f"{database} is damaged, or is no database.\n{advice}") from None
    elif copies.daily() and (good := copies.newest_good()):
        # Backups of a new, empty database would replace the good ones, one each day.
        raise CommandError(
            f"The database {database} is missing or empty, but it has backups.\n{_advice(good)}\n"
            f"To start with no scores instead, move the folder {copies.folder} away."
        )


def _advice(good: Path) -> str:
    name = f'"{good.name}"' if " " in good.name else good.name
    made = time.strftime("%Y-%m-%d at %H:%M UTC", time.gmtime(good.stat().st_mtime))
    return (
        f"The newest good copy is from {made}. To go back to it, run:\n"
        f"  rackbot restore {name}\n"
        "docs/admins/hosts.md shows how to run that command on each host."
    )
