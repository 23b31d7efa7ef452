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
    """A public message that should exist in a table's channel: its key, content and handling."""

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
        """Return the public messages that the table's channel should have, in order.

        `done` holds the numbers of past rounds whose result messages need no update and are
        omitted.
        """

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
        """Return the layout of the message that shows a player their own cards.

        `board_url` links to the game's public message, or is None while the bot may not update it.
        `missing` names the permissions that the bot is known to lack. `blocked` holds texts that
        Discord rejected in the channel, which are shown here instead.
        """

    def without_text(self, table: Table[O, S], layout: Layout, by_automod: bool) -> Layout:
        """Return `layout` with its text replaced by a notice that Discord rejected that text.

        Its buttons and pings are kept. With `by_automod`, the notice names the server's AutoMod.
        """

    def board_stays(self, board_url: str) -> str:
        """Return the text saying that the game's public message cannot be reposted mid-vote."""

    def new_dm(self, table: Table[O, S]) -> Layout:
        """Return the plain text that a DM view is first sent as, for the phone's notification."""

    def inactive_dm(self, table: Table[O, S], layout: Layout) -> Layout:
        """Return `layout` with a note that this DM view is no longer updated.

        It is for a player whose private view has moved to the channel.
        """

    def reminder(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        """Return the message that reminds players to make their move.

        `mentioned` holds the user ids to ping in the channel, and is empty for a DM.
        """

    def closed_dms(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        """Return the message that says "I cannot DM you", for players whose DMs are closed."""

    def barred_dms(self, table: Table[O, S], mentioned: Sequence[int]) -> Layout:
        """Return the notice to the users `mentioned` that Discord bars the bot from sending any
        DMs.
        """
