"""Reading and checking the bot's Discord token, with advice for when it is missing or invalid."""

import asyncio

import discord

from bot.cli.support import CommandError, misnamed_env_file
from bot.discord_errors import REQUEST_ERRORS
from bot.encodings import SETTINGS_ENCODINGS, encoding_of
from bot.settings import Settings, one_word

PORTAL_STEPS = (
    "Open https://discord.com/developers/applications, choose your application, then Bot, then "
    "Reset Token."
)
_IN_ENV = (
    "Put the token in a file named .env in this folder, or among your host's variables, "
    "as DISCORD_TOKEN=..."
)
PATIENCE_SECONDS = 30


def read_token(settings: Settings) -> str:
    token, file = settings.discord_token, settings.discord_token_file
    if token and file:
        raise CommandError("DISCORD_TOKEN and DISCORD_TOKEN_FILE are both set. Remove one.")
    if token:
        return token.get_secret_value()
    if file is None:
        raise CommandError(
            f"DISCORD_TOKEN is not set. {misnamed_env_file() or f'{PORTAL_STEPS} {_IN_ENV}'}\n"
            "To try the games without a token, run `rackbot demo` or `python3 dev.py demo`."
        )
    # The errors omit the path, since the token itself may have been pasted as the path.
    try:
        content = file.read_bytes()
        return one_word(content.decode(encoding_of(content, SETTINGS_ENCODINGS)))
    except OSError as error:
        raise CommandError(f"DISCORD_TOKEN_FILE cannot be read: {error.strerror}.") from None
    except ValueError:
        raise CommandError("DISCORD_TOKEN_FILE must hold the token and nothing else.") from None


async def fetch_application(token: str) -> discord.AppInfo | None:
    """Fetch the Discord application that the token belongs to, or None if Discord rejects the
    token.

    No gateway connection is opened, so this uses none of the daily logins and disturbs no running
    bot.
    """
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(client.login(token), PATIENCE_SECONDS)
            return client.application
    except discord.LoginFailure:
        return None
    except TimeoutError:
        raise CommandError(unreachable(TimeoutError("no answer in time"))) from None
    except REQUEST_ERRORS as error:
        raise CommandError(unreachable(error)) from None


def rejection(settings: Settings) -> str:
    """Return the message for the admin when Discord has rejected the token."""
    if file := settings.discord_token_file:
        return f"Discord refused the token in {file}. {PORTAL_STEPS} Put the token in that file."
    return f"Discord refused DISCORD_TOKEN. {PORTAL_STEPS} {_IN_ENV}"


def unreachable(error: Exception) -> str:
    return f"Discord could not be reached ({error}). Check the network, and start again."
