"""Registering the slash commands, which Discord rations, only when they have changed."""

import hashlib
import json
import logging
from contextlib import suppress
from pathlib import Path

from discord.ext import commands

from bot.discord_internals import commands_as_sent, registered_versions

log = logging.getLogger(__name__)


async def register_commands(bot: commands.AutoShardedBot, database: Path) -> None:
    """Sync the commands unless a note beside the database says that they are current."""
    note = database.with_name(f"{database.name}.commands")
    with suppress(OSError):
        if note.read_bytes() == await _fingerprint(bot):
            return
    await bot.tree.sync()
    log.info("The commands are registered with Discord")
    fingerprint = await _fingerprint(bot)
    with suppress(OSError):  # Then they are registered once more.
        note.write_bytes(fingerprint)


async def _fingerprint(bot: commands.AutoShardedBot) -> bytes:
    """A hash of our commands and of Discord's versions of them, since either side can change."""
    ours, versions = await commands_as_sent(bot.tree), await registered_versions(bot)
    content = json.dumps([bot.application_id, ours, versions], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest().encode()
