"""Registering the slash commands, which Discord rations, only when they have changed."""

import hashlib
import json
import logging
from contextlib import suppress
from pathlib import Path

from discord.ext import commands

log = logging.getLogger(__name__)


async def register_commands(bot: commands.AutoShardedBot, database: Path) -> None:
    """The note is written last, so a failure is tried again at the next start."""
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
    """Of our commands and of the versions that Discord holds, since either side can change."""
    tree = bot.tree
    assert bot.application_id is not None
    assert tree.translator is not None
    ours = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    held = await bot.http.get_global_commands(bot.application_id)
    versions = sorted((each["id"], each.get("version")) for each in held)
    content = json.dumps([bot.application_id, ours, versions], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest().encode()
