"""`python -m benchmarks.load.baseline URL plain|durable`: the least that a bot could do.

The plain one answers each click with an edit. The durable one first commits a row, and afterwards
edits the two messages that the button's id names.
"""

import asyncio
import os
import secrets
import sys
from collections.abc import Sequence

import aiosqlite
import discord
from discord import ui

from tests.support.fake_discord.redirect import redirect

ROW_BYTES = 4096


def page(custom_id: str) -> ui.LayoutView:
    """As large as a rack view, but for the picture: seven lines and twelve buttons."""
    lines = [ui.TextDisplay[ui.LayoutView](secrets.token_hex(22)) for _ in range(7)]
    buttons = [
        ui.Button[ui.LayoutView](label=str(n), custom_id=f"{custom_id}:{n}") for n in range(12)
    ]
    rows = [ui.ActionRow(*buttons[start : start + 5]) for start in range(0, len(buttons), 5)]
    view = ui.LayoutView().add_item(ui.Container(*lines, *rows))
    view.stop()
    return view


class Baseline(discord.Client):
    def __init__(self, database: aiosqlite.Connection | None) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self._database = database

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        custom_id = (interaction.custom_id or "").rpartition(":")[0]
        if self._database:
            row = interaction.user.id, secrets.token_bytes(ROW_BYTES)
            await self._database.execute("INSERT OR REPLACE INTO games VALUES (?, ?)", row)
        await interaction.response.edit_message(view=page(custom_id))
        if self._database:
            await asyncio.gather(*(self._edit(at.split("-")) for at in custom_id.split(":")))

    async def _edit(self, address: Sequence[str]) -> None:
        channel_id, message_id = map(int, address)
        message = self.get_partial_messageable(channel_id).get_partial_message(message_id)
        await message.edit(view=page(str(message_id)))


async def serve(*, durable: bool) -> None:
    async with aiosqlite.connect("baseline.db", isolation_level=None) as database:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE games (id INTEGER PRIMARY KEY, snapshot BLOB)"
        )
        async with Baseline(database if durable else None) as client:
            await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    redirect(sys.argv[1])
    discord.utils.setup_logging()
    asyncio.run(serve(durable=sys.argv[2] == "durable"))
