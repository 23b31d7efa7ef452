"""The `rackbot` command. Each subcommand has a file of its own."""

import sys
from importlib import metadata
from typing import Annotated

import typer

from bot.cli.backup import backup
from bot.cli.container import leave_root
from bot.cli.deck import deck
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.export import export
from bot.cli.restore import restore
from bot.cli.run import run
from bot.cli.support import CommandError
from bot.decks.model import DeckError
from bot.monitoring import MonitorError
from bot.registration import RegistrationError
from bot.store.errors import StoreError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(demo)
app.command()(doctor)
app.command()(export)
app.command()(backup)
app.command()(restore)
app.add_typer(deck, name="deck")


@app.callback(invoke_without_command=True)
def rackbot(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Card games for Discord. With no command, runs the bot."""
    if version:
        typer.echo(f"rackbot {metadata.version('rackbot')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run()


def main() -> None:
    try:
        leave_root()
        app(prog_name="rackbot")
    except (CommandError, DeckError, MonitorError, RegistrationError, StoreError) as error:
        sys.exit(str(error))
