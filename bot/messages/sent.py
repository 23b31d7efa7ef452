"""The record of a game's messages on Discord, which is stored beside the game."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field, TypeAdapter

from bot.messages.layout import Layout

TOKEN_SECONDS = 14 * 60
"""Discord allows fifteen minutes."""


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction's right to edit a message, outside the global rate limit."""

    value: str = field(repr=False)
    issued: float
    original: bool = True
    """Whether the message is the interaction's own, and not a follow-up."""

    def lasts(self, now: float) -> bool:
        return now < self.issued + TOKEN_SECONDS


@dataclass(slots=True, eq=False)
class SentMessage:
    channel_id: int
    message_id: int | None = None
    nonce: str = field(default_factory=lambda: secrets.token_hex(8))
    """Stored before the first send, so that no later attempt can make a second message."""
    unsure: bool = False
    """An attempt to send it may have got through unseen."""
    digest: str | None = None
    """That of the page it shows, if known."""
    picture: str | None = None
    """The name of the one that it has, if known."""
    token: Token | None = None
    ephemeral: bool = False
    round: int = 0
    final: bool = False
    reactions: tuple[str, ...] = ()
    """Those that the bot has put under it."""
    writers: Annotated[int, Field(exclude=True)] = 0
    writes: Annotated[int, Field(exclude=True)] = 0

    def doubt(self) -> None:
        self.digest = self.picture = None

    @contextmanager
    def writing(self, layout: Layout) -> Iterator[str | None]:
        """Around a request that writes `layout`, giving the picture that is there already.

        If two overlap, either may have landed last.
        """
        alone = not self.writers
        self.writers += 1
        self.writes += 1
        mine, attached = self.writes, self.picture
        self.doubt()
        try:
            yield attached
            if alone and mine == self.writes:
                self.digest, self.picture = (
                    layout.digest,
                    layout.picture.name if layout.picture else None,
                )
        finally:
            self.writers -= 1


@dataclass(slots=True)
class PlayerMessages:
    """One player's private messages."""

    dm_channel_id: int | None = None
    dm: SentMessage | None = None
    dm_parked: bool = False
    dms_closed: bool = False
    told: bool = False
    """They have opened their view in the channel, so they know how to."""
    here: SentMessage | None = None
    """The view in the channel. While there is one, the DM rests."""
    under: int | None = None
    """The board that `here` was posted under."""
    stays_here: bool = False
    """The channel is where they last chose to play, even if their view there has expired."""
    nudge: SentMessage | None = None
    nudge_for: str | None = None
    """The key of the wait."""
    retired: list[SentMessage] = field(default_factory=list)
    trash: list[SentMessage] = field(default_factory=list)


@dataclass(slots=True)
class SentMessages:
    revision: int = -1
    """The table's revision when every message was last known to be right."""
    posts: dict[str, SentMessage] = field(default_factory=dict)
    trash: list[SentMessage] = field(default_factory=list)
    desks: dict[int, PlayerMessages] = field(default_factory=dict)
    board: tuple[str, ...] = ()
    """The names of the current board's parts."""
    round: int = 0
    """The hand or round whose board is up. The results of all before it have been shown."""

    def desk(self, user_id: int) -> PlayerMessages:
        return self.desks.setdefault(user_id, PlayerMessages())

    def name_of(self, message_id: int) -> str | None:
        names = (name for name, post in self.posts.items() if post.message_id == message_id)
        return next(names, None)

    @property
    def board_id(self) -> int | None:
        post = self.posts.get(self.board[0]) if self.board else None
        return post.message_id if post else None

    def discard(self, name: str) -> None:
        """Have a channel message deleted. If it is still wanted, it is posted again."""
        if post := self.posts.pop(name, None):
            self.trash.append(post)

    def doubt(self, *, views: bool = True) -> None:
        """Forget what the messages show, so that each is written again."""
        desks = self.desks.values() if views else ()
        private = [post for desk in desks for post in (desk.dm, desk.here) if post]
        for post in (*self.posts.values(), *private):
            if not post.final:
                post.doubt()


SENT_MESSAGES = TypeAdapter(SentMessages)
