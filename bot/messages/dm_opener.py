"""Opening DM channels at a limited rate, since Discord treats a burst of them as spam."""

import asyncio
import logging
import time
from collections import deque

import discord

from bot.discord_errors import BarredDMsError, TemporaryError, classifying_errors

log = logging.getLogger(__name__)

LIMITS = ((4, 1), (8, 5))
"""Pairs of (count, seconds): at most that many DM channels are opened in that many seconds.

Discord does not publish its own limit.
"""
LONGEST_WAIT_SECONDS = 12
"""The longest that opening a DM channel may be delayed to keep within `LIMITS`.

If it would take longer it fails at once, so that a player who must move is pinged in the game's
channel instead.
"""
BARRED_SECONDS = 3600
"""How long the bot opens no DMs after Discord has flagged it as spam."""


class DMOpener:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._starts: deque[float] = deque(maxlen=max((count for count, _ in LIMITS), default=0))
        self._barred_until = 0.0

    async def open(self, user_id: int) -> int:
        """Return the id of the user's DM channel, opening the channel first if it is not cached."""
        for channel in self._client.private_channels:
            recipients = channel.recipients if isinstance(channel, discord.DMChannel) else ()
            if any(user.id == user_id for user in recipients):
                return channel.id
        self._require_not_barred()
        await asyncio.sleep(self._reserve_turn())
        self._require_not_barred()
        with classifying_errors():
            return (await self._client.create_dm(discord.Object(user_id))).id

    def note_barred(self) -> None:
        """Stop opening DMs for an hour, because Discord has flagged the bot as spam.

        Each further rejected request would count against the bot.
        """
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

    def _reserve_turn(self) -> float:
        """Reserve the earliest time at which `LIMITS` allow a new DM.

        Return the seconds until then.
        """
        now, starts = time.monotonic(), self._starts
        free = (starts[-count] + seconds for count, seconds in LIMITS if len(starts) >= count)
        start = max([now, *free])
        if start > now + LONGEST_WAIT_SECONDS:
            raise TemporaryError("many DMs are waiting to be opened")
        starts.append(start)
        return start - now
