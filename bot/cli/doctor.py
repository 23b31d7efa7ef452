"""The `rackbot doctor` command, which checks an installation without changing anything."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from enum import StrEnum
from pathlib import Path

import discord
import typer

from bot.app import invite_url
from bot.backups.copies import Copies
from bot.cli.container import require_volume
from bot.cli.restore import require_whole
from bot.cli.support import CommandError, load_settings, misnamed_env_file, set_up_logging
from bot.cli.token import fetch_application, read_token, rejection
from bot.decks import shipped
from bot.decks.model import DeckError
from bot.settings import Settings
from bot.store import copying, inspection, schema, unreadable
from bot.store.database import FILE_ENDINGS, Database
from bot.store.errors import StoreError
from bot.store.requirements import check_sqlite


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


Finding = tuple[Verdict, str]


def doctor() -> None:
    """Check the settings, SQLite, the database, the decks and the token. Safe as the bot runs."""
    set_up_logging("ERROR")
    if asyncio.run(_report()):
        raise typer.Exit(1)


async def _report() -> int:
    """Print the result of each check, and return the number of faults."""
    faults = 0
    async for verdict, text in _findings():
        typer.echo(f"{verdict:<8}{text}".replace("\n", "\n" + " " * 8))
        if verdict is Verdict.FAULT:
            faults += 1
    typer.echo(f"Faults to fix: {faults}." if faults else "No faults.")
    return faults


async def _findings() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except CommandError as error:
        yield Verdict.FAULT, f"{error}\nThe other checks need the settings, and were not made."
        return
    yield Verdict.OK, "The settings are valid."
    if misnamed := misnamed_env_file():
        yield Verdict.WARNING, misnamed
    checks = check_database(settings.database_path), _check_backups(settings), _check_decks()
    for check in (*checks, _check_token(settings)):
        async for finding in check:
            yield finding


def _obstacle(path: Path) -> str | None:
    """Return the reason why the bot could not write a database at `path`, or None if it can."""
    folder = next(parent for parent in path.parents if os.path.lexists(parent))
    if not os.access(folder, os.W_OK | os.X_OK) or not folder.is_dir():
        return f"{folder} is no folder that this user may write to."
    if path.is_dir():
        return f"{path} is a folder."
    for file in (Path(f"{path}{ending}") for ending in FILE_ENDINGS):
        if file.exists() and not os.access(file, os.R_OK | os.W_OK):
            return f"This user may not write to {file}."
    return None


async def check_database(path: Path) -> AsyncIterator[Finding]:
    try:
        check_sqlite()
    except StoreError as error:
        yield Verdict.FAULT, f"{error}\nThe database was not checked."
        return
    path = Path.cwd() / path
    if obstacle := _obstacle(path):
        yield Verdict.FAULT, f"{obstacle} Correct that, or set DATABASE_PATH to another file."
        return
    try:
        require_volume(path)
        require_whole(path, "ro")
    except (CommandError, StoreError) as error:
        yield Verdict.FAULT, str(error)
        return
    if not copying.size_of(path):
        advice = "The bot makes one as it starts. If you had scores, check DATABASE_PATH."
        yield Verdict.WARNING, f"There is no database at {path} yet. {advice}"
    else:
        try:
            async with await Database.open_to_read(path) as database:
                async for finding in _check_contents(database):
                    yield finding
        except StoreError as error:
            yield Verdict.FAULT, str(error)


async def _check_contents(database: Database) -> AsyncIterator[Finding]:
    version = await inspection.format_of(database)
    yield Verdict.OK, f"The database {database.path} is intact and writable, in format {version}."
    if version < len(schema.migrations()):
        yield Verdict.OK, "The next start backs it up, and brings its format up to date."
        await database.upgrade_in_memory()
    for game_id, reason in await inspection.unreadable_games(database):
        copy = unreadable.copy_of(database.path, game_id)
        advice = f"It is tried at each start for {unreadable.KEPT_DAYS} days. Its copy is {copy}"
        yield Verdict.WARNING, f"Game {game_id} is set aside ({reason}). {advice}"
    for guild_id in await inspection.guilds_with_broken_decks(database):
        yield Verdict.FAULT, f"A deck of server {guild_id} cannot be read. Restore a backup."


async def _check_backups(settings: Settings) -> AsyncIterator[Finding]:
    if not settings.backup_days:
        yield Verdict.WARNING, "BACKUP_DAYS is 0, so the bot makes no daily backup."
    elif newest := await asyncio.to_thread(Copies(settings.database_path).newest_good):
        yield Verdict.OK, f"The newest good backup is {newest.absolute()}"
    else:
        yield Verdict.OK, "There is no backup yet. The bot makes one when it has connected."


async def _check_decks() -> AsyncIterator[Finding]:
    for name in sorted(shipped.files()):
        try:
            deck = shipped.load(name)
        except DeckError as error:
            yield Verdict.FAULT, str(error)
        else:
            size = f"{len(deck.prompts)} prompts and {len(deck.answers)} answers"
            yield Verdict.OK, f"The deck {name} has {size}."


async def _check_token(settings: Settings) -> AsyncIterator[Finding]:
    try:
        application = await fetch_application(read_token(settings))
    except CommandError as error:
        yield Verdict.FAULT, str(error)
        return
    if application is None:
        yield Verdict.FAULT, rejection(settings)
        return
    yield Verdict.OK, f"Discord accepts the token, which belongs to {application.name}."
    for finding in check_portal(application):
        yield finding
    yield Verdict.OK, f"Invite the bot with {invite_url(application.id)}"


def check_portal(application: discord.AppInfo) -> Iterator[Finding]:
    """Yield a warning or a fault for each wrong setting in Discord's Developer Portal."""
    if application.bot_public:
        advice = (
            "In the Developer Portal, set Installation > Install Link to None, "
            "then turn Bot > Public Bot off."
        )
        yield Verdict.WARNING, f"Strangers can invite the bot to their servers. {advice}"
    if application.bot_require_code_grant:
        advice = "In the Developer Portal, turn Bot > Requires OAuth2 Code Grant off."
        yield Verdict.FAULT, f"The invite link will not work. {advice}"
    if application.interactions_endpoint_url:
        advice = "In the Developer Portal, clear General Information > Interactions Endpoint URL."
        yield Verdict.FAULT, f"Commands and clicks are sent elsewhere. {advice}"
