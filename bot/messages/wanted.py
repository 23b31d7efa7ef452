"""The types by which the layouts tell message delivery which messages a table should have."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from bot.games.types import O, S
from bot.messages.keys import MessageKey
from bot.tables.table import Table
from bot.ui.layout import Layout


class Access(NamedTuple):
    """What, if anything, keeps the bot from running a game in its channel right now."""

    missing: tuple[str, ...] = ()
    """The English names of the permissions that the bot lacks."""
    unavailable: bool = False
    """True if the server is unavailable because of a Discord outage."""


OPEN = Access()
"""Full access: no permission is missing, and the server is available."""


@dataclass(frozen=True, slots=True)
class WantedMessage:
    """A message that the channel should have."""

    key: MessageKey
    layout: Layout
    final: bool = False
    """True if the message, such as a round's result, stays in the channel as the game goes on."""
    board: bool = False
    """True if the message is one of those that show the round in progress to the channel."""
    anchored: bool = False
    """True if the message should stay in place, as somebody may be about to click it.

    If chat pushes it up, it is reposted only when the game moves on to its next turn or phase.
    """
    ballot: bool = False
    """True if people vote by adding reactions to the message.

    Reposting loses reactions, so if chat pushes it up, it is reposted only when the game moves on
    to its next turn or phase.
    """
    opening: Layout | None = None
    """A plain-text layout to send first and then edit into `layout`, or None to send `layout`.

    It gives phone notifications a text to show, as they do not show Discord's components.
    """

    def reposted(self) -> "WantedMessage":
        """Return a copy that pings nobody, for posting the message again."""
        return replace(self, layout=replace(self.layout, pings=()), opening=None)


class Layouts(Protocol):
    def channel(self, table: Table[O, S], done: Container[int]) -> list[WantedMessage]:
        """Return the channel's messages in order, without the results of the rounds in `done`."""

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
        """Return the layout of a player's private view.

        `board_url` is None while the bot lacks permission to update the board, and `missing` names
        the permissions that it is known to lack. `blocked` holds texts that Discord rejected in the
        channel, which the private view shows instead.
        """

    def without_text(self, table: Table[O, S], layout: Layout, by_automod: bool) -> Layout:
        """Return the substitute for a channel message whose text Discord has rejected."""

    def board_stays(self, board_url: str) -> str:
        """Return the text that refuses a request to repost the board during a vote."""

    def new_dm(self, table: Table[O, S]) -> Layout:
        """Return the plain text that a DM view is first sent as, for the phone's notification."""

    def inactive_dm(self, table: Table[O, S], layout: Layout) -> Layout:
        """Return `layout` with a note that this DM view is no longer updated.

        It is for a player whose private view has moved to the channel.
        """

    def reminder(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        """Return the reminder for awaited players. For a DM, `mentioned` is empty."""

    def closed_dms(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        """Return the message that says "I cannot DM you", for players whose DMs are closed."""

    def barred_dms(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        """Return the message that tells players that Discord does not let the bot send DMs."""
