"""Running a button's action only once: a second click on the same button is refused."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.errors import RefusalError

REMEMBERED = 200


class DoubleClicks:
    """Remembers the most recently clicked buttons, each by its message id and custom id."""

    def __init__(self) -> None:
        self._clicked: deque[object] = deque(maxlen=REMEMBERED)

    @contextmanager
    def once(self, interaction: discord.Interaction, refusal: str) -> Iterator[None]:
        """Run the block, or refuse with `refusal` if this button was already clicked.

        If the block raises, the click is forgotten, so that it can be tried again.
        """
        click = interaction.message and interaction.message.id, interaction.custom_id
        if click in self._clicked:
            raise RefusalError(refusal)
        self._clicked.append(click)
        try:
            yield
        except Exception:
            self._clicked.remove(click)
            raise
