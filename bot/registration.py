"""Registering the slash commands with Discord, only after a change, as Discord rate-limits it."""

import hashlib
import json
import logging
import math
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_internals import (
    commands_as_json,
    refusing_long_waits,
    registered_versions,
    send_commands,
)
from bot.i18n import ENGLISH, _, first_known, speaking

log = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 30
"""The longest that startup waits for a rate limit. The daily limit could block it for hours."""
DAILY_LIMIT = 30034
"""Discord's error code for creating too many commands in a day."""
_FAILURES = discord.DiscordException, aiohttp.ClientError, OSError


class RegistrationError(Exception):
    """Registration failed, and Discord has no commands for the bot. The message says what to do."""


async def register_commands(bot: commands.AutoShardedBot, database: Path) -> None:
    """Register the slash commands, unless a hash stored beside the database shows no change.

    If registration fails, the bot keeps running as long as Discord has commands from an earlier
    start. Otherwise this raises `RegistrationError`.
    """
    hash_file, stored_hash = database.with_name(f"{database.name}.commands"), None
    with suppress(OSError):
        stored_hash = hash_file.read_bytes()
    has_commands = stored_hash is not None  # A guess, used if listing the commands fails.
    ours = _translated(commands_as_json(bot.tree))
    try:
        with refusing_long_waits(bot, LONGEST_WAIT_SECONDS):
            versions = await registered_versions(bot)
            has_commands = bool(versions)
            if stored_hash == _fingerprint(bot, ours, versions):
                return
            await send_commands(bot.tree, ours)
            log.info("The commands are registered with Discord")
            with suppress(*_FAILURES):  # On failure, the next start registers them again.
                hash_file.write_bytes(_fingerprint(bot, ours, await registered_versions(bot)))
    except _FAILURES as error:
        text = f"The commands could not be registered with Discord: {_explain(error)}"
        if not has_commands:
            raise RegistrationError(text) from None
        log.error(
            "%s\nThe bot runs on with the commands of an earlier start, so games go on. "
            "A command that has changed since may not work.",
            text,
        )


def _translated(ours: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Add translations of descriptions and choices to the commands' JSON, and return it.

    Command names are not translated. discord.py's `Translator` is avoided, because it would be
    called for every text in every locale at each start.
    """
    for locale in discord.Locale:
        if (language := first_known(locale)) != ENGLISH:
            with speaking(language):
                for command in ours:
                    _add_translation(command, "description", locale)
    return ours


def _add_translation(part: dict[str, Any], key: str, locale: discord.Locale) -> None:
    if key in part and (translated := _(part[key])) != part[key]:
        part.setdefault(f"{key}_localizations", {})[locale.value] = translated
    for choice in part.get("choices", ()):
        _add_translation(choice, "name", locale)
    for option in part.get("options", ()):
        _add_translation(option, "description", locale)


def _fingerprint(bot: commands.AutoShardedBot, ours: object, versions: object) -> bytes:
    """Return a hash that changes if the slash commands change, either here or on Discord.

    `ours` is the commands' JSON, and `versions` is what `registered_versions` fetched from Discord.
    """
    content = json.dumps([bot.application_id, ours, versions], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest().encode()


def _explain(error: Exception) -> str:
    """Describe a registration failure: the error's text, and then a line of advice."""
    daily_limit = "Discord limits how many commands a bot may create in a day."
    match error:
        case discord.RateLimited(retry_after=seconds):
            wait = f"{math.ceil(seconds / 60)} min"
            return f"429 Too Many Requests\n{daily_limit} Start the bot again in {wait}."
        case discord.HTTPException() if error.code == DAILY_LIMIT:
            advice = f"{daily_limit} Start the bot again tomorrow."
        case discord.Forbidden():
            advice = (
                "The bot lacks access to its application's commands. Check that the token is "
                "this application's, and invite the bot with the link from `rackbot doctor`."
            )
        case discord.HTTPException(status=HTTPStatus.BAD_REQUEST) | app_commands.AppCommandError():
            advice = "Correct that command or its translation, or upgrade Rackbot."
        case discord.HTTPException():
            advice = "Start the bot again later."
        case _:
            advice = "Check the network, and start the bot again."
    return f"{str(error) or type(error).__name__}\n{advice}"
