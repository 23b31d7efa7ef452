"""The bot's own emoji, which let a message show drawings with no upload."""

import asyncio
import logging
from collections.abc import Mapping

import discord

from bot.discord_errors import DeliveryError, classifying_errors
from bot.drawing.base import Drawing
from bot.tasks import Tasks

log = logging.getLogger(__name__)

BATCH, BATCH_SECONDS = 5, 10
"""So many are uploaded at a time, and so far apart. Discord does not publish its limit."""
RETRY_SECONDS = 600
CHECK_SECONDS = 24 * 3600
"""How often a whole set is looked at again, as the Developer Portal can delete from it."""


class ApplicationEmoji:
    """Finds the emoji that Discord holds for the bot, and slowly uploads those that are missing."""

    def __init__(
        self, client: discord.Client, drawings: Mapping[str, Drawing], tasks: Tasks
    ) -> None:
        self.markdown: dict[str, str] = {}
        """How to write each of them, by its name. It is empty unless all are there."""
        self._client = client
        self._drawings = drawings
        self._tasks = tasks

    def start(self) -> None:
        self._tasks.spawn(self._update(most_uploads=0), "looking for emoji")

    async def _update(self, most_uploads: int) -> None:
        if self._tasks.closing:
            return
        seconds = RETRY_SECONDS
        try:
            with classifying_errors():
                await self._find_and_upload(most_uploads)
            seconds = CHECK_SECONDS if self.markdown else BATCH_SECONDS
        except DeliveryError as error:
            log.warning("The bot's emoji could not be read or uploaded (%s).", error)
        asyncio.get_running_loop().call_later(
            seconds, lambda: self._tasks.spawn(self._update(BATCH), "uploading emoji")
        )

    async def _find_and_upload(self, most_uploads: int) -> None:
        """Go by Discord's own list, so that an upload which got no reply is not made again."""
        held = {each.name: str(each) for each in await self._client.fetch_application_emojis()}
        missing = [name for name in self._drawings if name not in held]
        if missing:
            self.markdown.clear()
        for name in missing[:most_uploads]:
            image = await asyncio.to_thread(self._drawings[name].draw)
            held[name] = str(await self._client.create_application_emoji(name=name, image=image))
        if len(missing) <= most_uploads:
            self.markdown.update(held)
