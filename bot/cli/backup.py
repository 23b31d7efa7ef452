"""The `rackbot backup FILE` command, which copies the database."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.support import CommandError, load_settings
from bot.store.database import FILE_ENDINGS, Database


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write the copy.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to FILE. This is safe while the bot runs."""
    source = load_settings().database_path
    if str(file.resolve()) in {f"{source.resolve()}{ending}" for ending in FILE_ENDINGS}:
        raise CommandError(f"{file} is a part of the database itself. Name another file.")
    if file.is_dir():
        raise CommandError(f"{file} is a folder. Name a file, such as {file / 'rackbot.backup'}.")
    if file.exists() and not force:
        raise CommandError(f"{file} exists. Name another file, or add --force to replace it.")
    asyncio.run(_copy(source, file))
    typer.echo(f"Backed {source} up to {file}")


async def _copy(source: Path, target: Path) -> None:
    async with await Database.open_to_read(source) as database:
        await database.back_up(target)
