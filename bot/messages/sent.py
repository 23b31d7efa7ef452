"""The record of a game's messages on Discord, which is stored beside the game."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter

from bot.discord_internals import KeptFile
from bot.messages.keys import MessageKey
from bot.ui.layout import Layout, text_digest
from bot.ui.replies import TOKEN_SECONDS

TEXTS_KEPT = 8
MOST_TO_TIDY = 50
"""How many messages a list may hold for tidying away. Older ones are left where they are."""
RESULTS_ON_RECORD = 200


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
    """One message on Discord, or one about to be sent, and what it is known to show."""

    channel_id: int
    message_id: int | None = None
    nonce: str = field(default_factory=lambda: secrets.token_hex(8))
    """Discord's key against doubles. It is stored before the first send, and kept for retries."""
    maybe_sent: bool = False
    """Whether an attempt to send it may have got through unseen."""
    tried_at: float = 0
    """When the first such attempt was made."""
    tried_texts: tuple[str, ...] = ()
    """The digests of what those attempts said, by which it can be found in the channel."""
    plain: bool = False
    """Whether it may be ordinary text, as a message is that was sent with an opening."""
    rejected: bool = False
    """Whether Discord would not take its layout, so that it shows something else."""
    digest: str | None = None
    """The digest of the layout that it shows, if known."""
    picture: str | None = None
    """The name of the picture that it has, if known."""
    picture_id: int | None = None
    """The id that Discord gave the picture that was last uploaded to it."""
    token: Token | None = None
    ephemeral: bool = False
    round: int = 0
    final: bool = False
    reactions: tuple[str, ...] = ()
    """The emoji that the bot has put under it."""
    ballot_step: int | None = None
    """The step of the game in which it takes votes, if it does."""
    writers: Annotated[int, Field(exclude=True)] = 0
    """How many requests are writing it now. `writes` counts all that ever began."""
    writes: Annotated[int, Field(exclude=True)] = 0

    @property
    def may_exist(self) -> bool:
        return bool(self.message_id or self.maybe_sent or self.token or self.writers)

    @property
    def kept_picture(self) -> KeptFile | None:
        """Its picture, if enough is known for an edit to keep it."""
        return KeptFile(self.picture_id, self.picture) if self.picture and self.picture_id else None

    def note_attempt(self, layout: Layout, now: float) -> None:
        """Keep what it takes to find the message, should this attempt to send it get no reply."""
        texts = dict.fromkeys((*self.tried_texts, text_digest(layout.texts)))
        self.tried_texts = tuple(texts)[-TEXTS_KEPT:]
        self.tried_at = self.tried_at if self.maybe_sent else now

    def forget_contents(self) -> None:
        self.digest = self.picture = None

    @contextmanager
    def writing(self, layout: Layout) -> Iterator[KeptFile | None]:
        """Mark the message as being written in the block, which is given its present picture.

        If two writes overlap, either may have landed last, so its content is then unknown.
        """
        alone = not self.writers
        self.writers += 1
        self.writes += 1
        mine, attached = self.writes, self.kept_picture
        self.forget_contents()
        self.plain |= layout.plain
        try:
            yield attached
            if alone and mine == self.writes:
                self.digest, self.plain, self.rejected = layout.digest, layout.plain, False
                self.picture = layout.picture.name if layout.picture else None
        finally:
            self.writers -= 1


class CardsGo(StrEnum):
    """Where a player's private view goes."""

    BY_DM = "by_dm"
    IN_CHANNEL = "in_channel"
    """They have chosen the channel. A DM stands in whenever their view there has expired."""
    BY_DM_FOR_NOW = "by_dm_for_now"
    """They have tapped a DM that stood in. Their next game opens in the channel again."""
    DMS_CLOSED = "dms_closed"
    """Only in the channel, because they take no DMs."""
    DMS_BARRED = "dms_barred"
    """Only in the channel, because Discord has flagged the bot and lets it send no DMs."""

    @property
    def takes_dms(self) -> bool:
        return self not in {CardsGo.DMS_CLOSED, CardsGo.DMS_BARRED}


class DmReminderKey(NamedTuple):
    """What a reminder by DM is about. When that changes, a new one is sent."""

    wait: str
    is_last: bool = False
    """Whether it is the last before the deadline."""


@dataclass(slots=True)
class PlayerMessages:
    """One player's private messages."""

    cards_go: CardsGo = CardsGo.BY_DM
    choice_stored: bool = False
    """Whether the database says that their next games open in the channel."""
    dm_channel_id: int | None = None
    dm: SentMessage | None = None
    dm_inactive: bool = False
    """Whether the DM says that it is no longer updated."""
    closed_in: str | None = None
    """The key of the wait in which they were told that DMs are closed, and need no other call."""
    knows_my_cards: bool = False
    """Whether they have opened their view in the channel, and so need not be told how."""
    in_channel: SentMessage | None = None
    """The view in the channel. While there is one, the DM is not updated."""
    under_board: int | None = None
    """The board that `in_channel` was posted under."""
    seating_token: Token | None = None
    """The token of the tap that seated them, if it is to open their view in the channel."""
    reminder: SentMessage | None = None
    reminder_for: DmReminderKey | None = None
    wait: str | None = None
    """The key of the wait, while they are awaited."""
    reminder_count: tuple[str | None, int] = (None, 0)
    """The key of the wait in which they were last called, and how often they were called in it."""
    channel_reminders: dict[MessageKey, MessageKey] = field(default_factory=dict)
    """For each of their notices, the key of the channel's message that holds it."""
    old_dms: list[SentMessage] = field(default_factory=list)
    """Those of earlier rounds. They are deleted once the new one is there."""
    to_delete: list[SentMessage] = field(default_factory=list)

    @property
    def plays_in_channel(self) -> bool:
        """Whether they last used their view in the channel, even if that has since expired."""
        if self.cards_go.takes_dms:
            return self.cards_go is CardsGo.IN_CHANNEL
        return self.knows_my_cards

    @property
    def chose_channel(self) -> bool:
        """Whether their next games should open in the channel."""
        match self.cards_go:
            case CardsGo.DMS_BARRED:  # They have had no choice.
                return self.choice_stored
            case CardsGo.DMS_CLOSED:
                return self.knows_my_cards or self.choice_stored
        return self.cards_go is not CardsGo.BY_DM

    def reminders_in(self, wait_key: str | None) -> int:
        return self.reminder_count[1] if self.reminder_count[0] == wait_key else 0

    def choose_channel(self) -> None:
        if self.cards_go.takes_dms:
            self.cards_go = CardsGo.IN_CHANNEL

    def move_view(self, message: SentMessage, board_id: int | None) -> None:
        """Make `message` the player's view, and have the one that it replaces deleted."""
        if message is self.in_channel:
            return
        stood_in = self.chose_channel and self.in_channel is None
        self.drop_channel_view()
        if message.ephemeral:
            self.in_channel, self.under_board, self.knows_my_cards = message, board_id, True
            self.choose_channel()
            return
        self.cards_go = CardsGo.BY_DM_FOR_NOW if stood_in else CardsGo.BY_DM
        if message is not self.dm:
            self.drop_dm()
        if message in self.old_dms:
            self.old_dms.remove(message)
        self.dm, self.dm_channel_id = message, message.channel_id

    def drop_channel_view(self) -> None:
        if self.in_channel:
            self.to_delete.append(self.in_channel)
        self.in_channel = None

    def drop_dm(self) -> None:
        """Have the DM deleted. If it is still wanted, a new one is sent."""
        if self.dm:
            self.to_delete.append(self.dm)
        self.dm = None


@dataclass(slots=True)
class SentMessages:
    """All of a table's messages: the channel's by key, and the players' by user id."""

    revision: int = -1
    """The table's revision when every message was last known to be right."""
    channel: dict[MessageKey, SentMessage] = field(default_factory=dict)
    to_delete: list[SentMessage] = field(default_factory=list)
    players: dict[int, PlayerMessages] = field(default_factory=dict)
    board: tuple[MessageKey, ...] = ()
    """The keys of the current board's parts."""
    round: int = 0
    """The round whose board is up. The results of all before it have been shown."""
    wait: str | None = None
    """The key of the wait that the board shows."""
    ballot: bool = False
    """Whether the board takes votes."""
    last_result_id: int = 0
    """The newest result that has been left in the channel, and is no longer on record."""
    results: dict[MessageKey, int] = field(default_factory=dict)
    """The ids of such results by key, in case one is amended."""
    amendments_seen: int = 0
    """How many of the table's `amendments` have been acted on."""
    amended: tuple[MessageKey, ...] = ()
    """The results that are tracked again because they were amended. A deleted one stays deleted."""

    def player(self, user_id: int) -> PlayerMessages:
        return self.players.get(user_id) or self.players.setdefault(user_id, PlayerMessages())

    def key_of(self, message_id: int) -> MessageKey | None:
        keys = (key for key, message in self.channel.items() if message.message_id == message_id)
        return next(keys, None)

    @property
    def board_id(self) -> int | None:
        message = self.channel.get(self.board[0]) if self.board else None
        return message.message_id if message else None

    def discard(self, key: MessageKey) -> None:
        """Have a channel message deleted. If it is still wanted, it is posted again."""
        if message := self.channel.pop(key, None):
            self.to_delete.append(message)

    def leave(self, key: MessageKey) -> None:
        """Stop tracking a result, which stays in the channel."""
        if message_id := self.channel.pop(key).message_id:
            self.last_result_id = max(self.last_result_id, message_id)
            self.results = dict([*self.results.items(), (key, message_id)][-RESULTS_ON_RECORD:])

    def live_ids(self) -> set[int]:
        """The ids of the messages that are in use."""
        private = (
            message
            for player in self.players.values()
            for message in (player.dm, player.in_channel, player.reminder)
        )
        return _ids((*self.channel.values(), *private))

    def ids(self) -> set[int]:
        """The ids of all the messages on record."""
        return self.live_ids().union(*map(_ids, self._lists_to_tidy()))

    def trim(self, people: Iterable[int]) -> None:
        """Drop users who have been forgotten, and what piles up while nothing can be deleted."""
        for user_id in self.players.keys() - people:
            del self.players[user_id]
        for each in self._lists_to_tidy():
            each[:] = [message for message in each if message.may_exist][-MOST_TO_TIDY:]

    def _lists_to_tidy(self) -> Iterator[list[SentMessage]]:
        yield self.to_delete
        for player in self.players.values():
            yield from filter(None, (player.to_delete, player.old_dms))

    def forget_board(self) -> None:
        """Forget what the channel's messages show, so that each but a result is written again.

        That goes without their tokens, which work even in a channel that the bot cannot reach.
        """
        for message in self.channel.values():
            if not message.final:
                message.forget_contents()
                message.token = None if message.message_id else message.token


def _ids(messages: Iterable[SentMessage | None]) -> set[int]:
    return {message.message_id for message in messages if message and message.message_id}


SENT_MESSAGES = TypeAdapter(SentMessages)
