"""Running the bot, which is what `rackbot` does with no subcommand."""

import asyncio
import gc
import logging
import math
import signal
import sys
import time
from contextlib import suppress

import discord

from bot import encodings, heap
from bot.app import create_bot
from bot.cli import first_run
from bot.cli.container import require_volume
from bot.cli.logins import Logins
from bot.cli.restore import require_whole
from bot.cli.support import CommandError, load_settings, misnamed_env_file, set_up_logging
from bot.cli.token import read_token, rejection, unreachable
from bot.discord_errors import REQUEST_ERRORS
from bot.settings import Settings
from bot.store.database import Database
from bot.store.process_lock import process_lock
from bot.store.requirements import check_sqlite

log = logging.getLogger(__name__)

BAD_TOKEN, TOO_FEW_SHARDS = 4004, 4011
"""Discord's gateway close codes after which reconnecting cannot help."""


def run() -> None:
    heap.share_among_threads()
    settings = load_settings()
    require_volume(settings.database_path)
    if first_run.should_ask(settings):
        first_run.ask_for_token()
        settings = load_settings()
    token = read_token(settings)
    encodings.free_models()  # The bot's process detects no more file encodings after this.
    set_up_logging(settings.log_level)
    if misnamed := misnamed_env_file():
        log.warning("%s", misnamed)
    with process_lock(settings.database_path), suppress(KeyboardInterrupt, asyncio.CancelledError):
        check_sqlite()
        require_whole(settings.database_path, "rw")
        asyncio.run(_serve(settings, token))


def _shorten_pauses() -> None:
    """Tune garbage collection and thread switching, so that they block the event loop less."""
    gc.freeze()  # Exclude everything loaded so far from garbage collection.
    gc.set_threshold(5000)  # At the default of 700, a busy bot handles 10% fewer clicks.
    sys.setswitchinterval(0.001)  # Picture and computer threads give up the GIL sooner.


def _cancel_on_sigterm() -> None:
    """Cancel the current task on SIGTERM, so that Docker and systemd stop the bot cleanly."""
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no such signal to catch
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def _serve(settings: Settings, token: str) -> None:
    _cancel_on_sigterm()
    # Logins are limited, so check that the database works before using one up.
    await (await Database.open(settings.database_path)).close()
    logins = Logins(settings.database_path, token, settings.shard_count)
    await _wait_to_log_in(logins, settings)
    try:
        async with create_bot(settings) as bot:
            await bot.login(token)
            _shorten_pauses()
            await bot.connect()
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != BAD_TOKEN:
            hint = " Raise SHARD_COUNT." if error.code == TOO_FEW_SHARDS else ""
            raise CommandError(f"Discord closed the connection ({error.code}).{hint}") from None
        logins.note_rejection(time.time())
        raise CommandError(rejection(settings)) from None
    except REQUEST_ERRORS as error:
        raise CommandError(unreachable(error)) from None


async def _wait_to_log_in(logins: Logins, settings: Settings) -> None:
    """Sleep if the bot has started often in the last hour, as Discord limits logins.

    Record this one.

    Raises `CommandError` if Discord rejected this token too recently to try it again.
    """
    if seconds := logins.barred_for(time.time()):
        raise CommandError(
            f"{rejection(settings)}\nThe refused token is not sent again for "
            f"{math.ceil(seconds / 60)} min. A new one is tried at once."
        )
    if seconds := logins.wait(time.time()):
        log.warning(
            "The bot has started often in the last hour, and Discord rations logins. "
            "Waiting %d s. The log of the last start may say why it stopped.",
            math.ceil(seconds),
        )
        await asyncio.sleep(seconds)
    logins.note_start(time.time())
