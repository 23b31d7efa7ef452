"""Doing a button's work once, though a second tap arrives before the button has gone."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.errors import RefusalError

REMEMBERED = 200


class Taps:
    """Remembers the latest buttons that have been tapped, each on its message."""

    def __init__(self) -> None:
        self._tapped: deque[object] = deque(maxlen=REMEMBERED)

    @contextmanager
    def once(self, interaction: discord.Interaction, refusal: str) -> Iterator[None]:
        """Run the block, unless this button has run it. If it raises, the tap does not count."""
        tap = interaction.message and interaction.message.id, interaction.custom_id
        if tap in self._tapped:
            raise RefusalError(refusal)
        self._tapped.append(tap)
        try:
            yield
        except Exception:
            self._tapped.remove(tap)
            raise
