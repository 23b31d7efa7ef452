"""What the message layer asks of the layouts: which messages a table should have."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Protocol

from bot.games.base import O, S
from bot.messages.layout import Layout
from bot.tables.table import Table


@dataclass(frozen=True, slots=True)
class WantedMessage:
    """A message that the channel should have."""

    name: str
    layout: Layout
    final: bool = False
    """Whether it is a result, which stays in the channel when the game has moved on."""
    board: bool = False
    """Whether it is a part of the current board."""
    anchored: bool = False
    """Whether chat must not make it move, because somebody may be about to tap it."""
    ballot: bool = False
    """Whether it takes votes. It then must not move at all, which would wipe its reactions."""


class Layouts(Protocol):
    def channel(self, table: Table[O, S], done: Container[int]) -> list[WantedMessage]:
        """The channel's messages in order, less the results of the rounds that are `done`."""

    def private(self, table: Table[O, S], seat: int, board_url: str | None) -> Layout:
        """A player's view. `board_url` is None while the bot may not keep the board right."""

    def inactive_dm(self, table: Table[O, S], layout: Layout) -> Layout:
        """The DM of a player whose view has moved to the channel."""

    def old_dm(self, table: Table[O, S], round_number: int) -> Layout:
        """The DM of an earlier round."""

    def nudge(self, table: Table[O, S], seat: int, *, in_channel: bool) -> Layout:
        """The call to a player who is awaited."""

    def closed_dms(self, table: Table[O, S], seat: int) -> Layout:
        """The notice to a player who takes no DMs."""
