"""Asking for the bot's token on its first run in a terminal, and saving it in `.env`."""

import asyncio
import os
import re
import sys

import typer

from bot.app import invite_url
from bot.cli.doctor import check_portal
from bot.cli.support import ENV_FILE, CommandError, misnamed_env_file, read_env_file
from bot.cli.token import fetch_application
from bot.settings import Settings, one_word
from bot.store import copying
from bot.store.errors import StoreError

STEPS = """\
Rackbot needs a token, which is its password to Discord.
  1. Open https://discord.com/developers/applications
  2. Choose New Application, name your bot, and choose Create.
  3. Under Installation, set Install Link to None, and save.
  4. Under Bot, turn Public Bot off, and save.
  5. Choose Reset Token, and Copy.
Nothing shows as you paste it. Ctrl+C stops."""
_TOKEN_LINE = re.compile(r"\s*(export\s+)?DISCORD_TOKEN\s*=", re.IGNORECASE)


def should_ask(settings: Settings) -> bool:
    has_token = settings.discord_token or settings.discord_token_file
    return not has_token and all(each and each.isatty() for each in (sys.stdin, sys.stdout))


def ask_for_token() -> None:
    """Prompt until Discord accepts a token, then save the token and print the invite link."""
    if misnamed := misnamed_env_file():
        typer.echo(f"{misnamed} Or go on here.\n")
    typer.echo(STEPS)
    while True:
        try:
            token = one_word(typer.prompt("Paste the token, and press Enter", hide_input=True))
        except ValueError:
            typer.echo("That is no token, which is one long word. Copy it again.")
            continue
        try:
            application = asyncio.run(fetch_application(token))
        except CommandError as error:
            # Save the unchecked token anyway, since the portal shows a token only once.
            raise CommandError(f"{error}\n{_save(token)}") from None
        if application:
            break
        typer.echo("Discord refused that. Copy the token under Bot, not an id, a key or a secret.")
    typer.echo(f"\nDiscord knows this bot as {application.name}. {_save(token)}")
    for _verdict, advice in check_portal(application):
        typer.echo(advice)
    typer.echo(f"Open this link to invite it to your server:\n\n  {invite_url(application.id)}\n")
    typer.echo("Rackbot now starts, and plays for as long as it is left running.")


def _save(token: str) -> str:
    """Write the token to `.env`, keeping its other settings. Return a message about the outcome.

    The file is UTF-8, and only its owner may read it. If it cannot be written, the token is used
    for this run only.
    """
    content, encoding = read_env_file()
    lines = content.decode(encoding).splitlines()
    token_line = f"DISCORD_TOKEN={token}"
    lines = [token_line if _TOKEN_LINE.match(line) else line for line in lines]
    if token_line not in lines:
        lines.append(token_line)
    try:
        with copying.drafting(ENV_FILE.resolve(), len(content), spare=0) as draft:
            draft.write_text("\n".join(lines) + "\n", encoding="utf-8")
    except StoreError as error:
        os.environ["DISCORD_TOKEN"] = token
        return f"The token is not saved, and is asked for again at the next start. {error}"
    return f"The token is saved in {ENV_FILE.absolute()}"
