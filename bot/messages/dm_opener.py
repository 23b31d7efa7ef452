"""Opening DM channels at a gentle rate, since Discord takes a burst of them for spam."""

import asyncio
import logging
import time
from collections import deque

import discord

from bot.discord_errors import BarredDMsError, TemporaryError, classifying_errors

log = logging.getLogger(__name__)

LIMITS = ((4, 1), (8, 5))
"""At most so many in so many seconds. Discord does not publish its own limit."""
LONGEST_WAIT_SECONDS = 12
"""A longer wait counts as a failure, so that a player who is awaited is called in the channel."""
BARRED_SECONDS = 3600


class DMOpener:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._starts: deque[float] = deque(maxlen=max((count for count, _ in LIMITS), default=0))
        self._barred_until = 0.0

    async def open(self, user_id: int) -> int:
        """The id of the user's DM channel."""
        for channel in self._client.private_channels:
            recipients = channel.recipients if isinstance(channel, discord.DMChannel) else ()
            if any(user.id == user_id for user in recipients):
                return channel.id
        self._require_not_barred()
        await asyncio.sleep(self._book_turn())
        self._require_not_barred()
        with classifying_errors():
            return (await self._client.create_dm(discord.Object(user_id))).id

    def note_barred(self) -> None:
        """Open no DM for a while, as each refusal counts against the bot."""
        if time.monotonic() >= self._barred_until:
            self._barred_until = time.monotonic() + BARRED_SECONDS
            log.warning(
                "Discord has flagged this bot as spam, and lets it open no DMs (code 20026). "
                "Games go on by the My cards button. Appeal to Discord's developer support. "
                "New games try DMs again in an hour."
            )

    def _require_not_barred(self) -> None:
        if time.monotonic() < self._barred_until:
            raise BarredDMsError("flagged")

    def _book_turn(self) -> float:
        """Take the next free turn, and return the seconds until it."""
        now, starts = time.monotonic(), self._starts
        free = (starts[-count] + seconds for count, seconds in LIMITS if len(starts) >= count)
        start = max([now, *free])
        if start > now + LONGEST_WAIT_SECONDS:
            raise TemporaryError("many DMs are waiting to be opened")
        starts.append(start)
        return start - now
