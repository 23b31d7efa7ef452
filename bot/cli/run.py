"""`rackbot`: run the bot."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.app import create_bot
from bot.cli.support import CommandError, load_settings
from bot.settings import Settings
from bot.store.claim import claim
from bot.store.database import Database

PORTAL_STEPS = (
    "Open https://discord.com/developers/applications, choose your application, then Bot, then "
    "Reset Token. Put the token in a file named .env in this folder, as DISCORD_TOKEN=..."
)


def run() -> None:
    settings = load_settings()
    if settings.discord_token is None:
        raise CommandError(
            f"DISCORD_TOKEN is not set. {PORTAL_STEPS}\n"
            "To try the games without a token, run `rackbot demo` or `python3 dev.py demo`."
        )
    set_up_logging(settings.log_level)
    with claim(settings.database_path), suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_serve(settings, settings.discord_token.get_secret_value()))


def set_up_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At DEBUG these libraries print every request and statement, with the cards in them.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.root.level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _cancel_on_sigterm() -> None:
    """Let Docker and systemd stop the bot as tidily as Ctrl+C does."""
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no such signal to catch
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def _serve(settings: Settings, token: str) -> None:
    _cancel_on_sigterm()
    # Logins are rationed, so a database that cannot be used is found out before one is spent.
    await (await Database.open(settings.database_path)).close()
    try:
        async with create_bot(settings) as bot:
            await bot.start(token)
    except discord.LoginFailure:
        raise CommandError(f"Discord refused DISCORD_TOKEN. {PORTAL_STEPS}") from None
    except (aiohttp.ClientError, discord.HTTPException, OSError) as error:
        raise CommandError(
            f"Discord could not be reached ({error}). Check the network, and start again."
        ) from None
