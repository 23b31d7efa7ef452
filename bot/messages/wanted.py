"""What the message layer asks of the layouts: which messages a table should have."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from bot.games.types import O, S
from bot.messages.keys import MessageKey
from bot.tables.table import Table
from bot.ui.layout import Layout


class Access(NamedTuple):
    """What keeps the bot from running a game in its channel just now."""

    missing: tuple[str, ...] = ()
    """The English names of the permissions that it lacks."""
    unavailable: bool = False
    """Whether the server has an outage."""


OPEN = Access()


@dataclass(frozen=True, slots=True)
class WantedMessage:
    """A message that the channel should have."""

    key: MessageKey
    layout: Layout
    final: bool = False
    """Whether it is a result, which stays in the channel when the game has moved on."""
    board: bool = False
    """Whether it is a part of the current board."""
    anchored: bool = False
    """Whether somebody may be about to tap it, so that it moves below chat only at a new wait."""
    ballot: bool = False
    """Whether it takes votes. It then moves as seldom, since its reactions stay behind."""
    opening: Layout | None = None
    """Plain text that it is first sent as, since a notification shows nothing of components."""

    def reposted(self) -> "WantedMessage":
        """A copy that notifies nobody, for posting the message again."""
        return replace(self, layout=replace(self.layout, pings=()), opening=None)


class Layouts(Protocol):
    def channel(self, table: Table[O, S], done: Container[int]) -> list[WantedMessage]:
        """The channel's messages in order, less the results of the rounds that are `done`."""

    def private(
        self,
        table: Table[O, S],
        seat: int,
        board_url: str | None,
        blocked: Sequence[str] = (),
        *,
        missing: Sequence[str] = (),
        in_channel: bool = False,
    ) -> Layout:
        """A player's view. `board_url` is None while the bot may not keep the board right.

        `missing` are the permissions that it is known to lack for that. `blocked` is the text that
        Discord keeps out of the channel.
        """

    def without_text(self, table: Table[O, S], layout: Layout, by_automod: bool) -> Layout:
        """What stands in for a channel message whose text Discord rejects."""

    def board_stays(self, board_url: str) -> str:
        """The refusal to move a board that takes votes."""

    def new_dm(self, table: Table[O, S]) -> Layout:
        """The plain text that a view is first sent as, for the phone's notification."""

    def inactive_dm(self, table: Table[O, S], layout: Layout) -> Layout:
        """The DM of a player whose view has moved to the channel."""

    def reminder(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        """The call to players who are awaited. In a DM it mentions nobody."""

    def closed_dms(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        """The notice to players who take no DMs."""

    def barred_dms(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        """The notice to players whom Discord does not let the bot DM."""
