"""`rackbot doctor`."""

import asyncio
from collections.abc import AsyncIterator

import typer

from bot.cli import checks
from bot.cli.checks import Finding, Verdict
from bot.cli.run import set_up_logging
from bot.cli.support import CommandError, load_settings


def doctor() -> None:
    """Check the settings, the database, the decks and the token. Safe while the bot runs."""
    set_up_logging("ERROR")
    if asyncio.run(_report()):
        raise typer.Exit(1)


async def _report() -> int:
    faults = 0
    async for verdict, text in _findings():
        typer.echo(f"{verdict:<8}{text}".replace("\n", "\n" + " " * 8))
        faults += verdict is Verdict.FAULT
    typer.echo(f"Faults to fix: {faults}." if faults else "No faults.")
    return faults


async def _findings() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except CommandError as error:
        yield Verdict.FAULT, f"{error}\nThe other checks need the settings, and were not made."
        return
    yield Verdict.OK, "The settings are valid."
    for check in (checks.database(settings.database_path), checks.decks(), checks.token(settings)):
        async for finding in check:
            yield finding
