"""Handling stored games that cannot be loaded: saving a copy for the admin, then deleting them."""

from discord.ext import commands

from bot.status.troubles import Kind
from bot.store import unreadable
from bot.tables.table import DAY
from bot.timers import Timer
from cogs.services import Services

NOTE = Timer("note_unreadable_games")
DELETE = "delete_unreadable_game"
"""The timer job that deletes an unreadable game. It is set when the game first fails to load."""


class UnreadableGames(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.timers.handlers |= {NOTE.job: self._note, DELETE: self._delete}

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.services.timers.set(NOTE, self.services.tables.now())

    async def _note(self, _subject: str) -> None:
        services, timers = self.services, self.services.timers
        games = services.tables.unreadable
        known = set(timers.stored(DELETE))
        for game_id in known - games.keys():
            await timers.delete(Timer(DELETE, game_id))
        for game_id in games.keys() - known:
            at = services.tables.now() + unreadable.KEPT_DAYS * DAY
            await timers.store(Timer(DELETE, game_id), at)
            services.troubles.note(games[game_id], None, Kind.UNREADABLE)
        await unreadable.delete_stale_copies(services.database)
        await unreadable.write_copies(services.database)

    async def _delete(self, game_id: str) -> None:
        if game_id in self.services.tables.unreadable:
            await self.services.tables.drop_unreadable(game_id)
