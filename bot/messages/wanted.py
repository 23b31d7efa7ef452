"""What delivery asks of the layouts."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Protocol

from bot.messages.layout import Layout
from bot.tables.table import AnyTable


@dataclass(frozen=True, slots=True)
class WantedMessage:
    """A message that the channel should have."""

    name: str
    layout: Layout
    final: bool = False
    """It is a result: it stays in the channel when the game has moved on."""
    board: bool = False
    """It is a part of the current board."""
    anchored: bool = False
    """It must not move by itself, because a finger may be on its way to it."""
    ballot: bool = False
    """It must not move at all, because that would wipe the reactions on it."""


class Layouts(Protocol):
    def channel(self, table: AnyTable, done: Container[int]) -> list[WantedMessage]:
        """The channel's messages in order, less the results of the chapters that are `done`."""

    def private(self, table: AnyTable, seat: int, board_url: str | None) -> Layout:
        """`board_url` is None while the bot is not allowed to keep the board right."""

    def parked(self, table: AnyTable, view: Layout) -> Layout:
        """The DM of a player whose view has moved to the channel."""

    def retired(self, table: AnyTable, round_number: int) -> Layout:
        """The DM of an earlier hand or round."""

    def nudge(self, table: AnyTable, seat: int, *, in_channel: bool) -> Layout: ...

    def closed_dms(self, table: AnyTable, seat: int) -> Layout: ...
