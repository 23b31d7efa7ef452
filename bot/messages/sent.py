"""The record of a table's Discord messages and what each shows, which is stored with the table."""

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
"""How many text hashes of unconfirmed send attempts are kept in `SentMessage.tried_texts`."""
MOST_TO_DELETE = 50
"""The most messages that one channel's or player's list of pending deletions holds.

Beyond that the oldest are dropped from the list, and so stay on Discord.
"""
RESULTS_ON_RECORD = 200
"""The most message ids that `SentMessages.results` keeps."""


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction's token, with which a message can be edited outside the global rate limit."""

    value: str = field(repr=False)
    issued: float
    original: bool = True
    """True if the message is the interaction's original response, and False for a follow-up."""

    def lasts(self, now: float) -> bool:
        """True if the token has not yet expired."""
        return now < self.issued + TOKEN_SECONDS


@dataclass(slots=True, eq=False)
class SentMessage:
    """One message on Discord, or one about to be sent, and what it is known to show."""

    channel_id: int
    message_id: int | None = None
    nonce: str = field(default_factory=lambda: secrets.token_hex(8))
    """The key by which Discord ignores a duplicate send.

    It is stored before the first attempt, and reused for retries.
    """
    maybe_sent: bool = False
    """True if an attempt to send the message may have succeeded although no reply came."""
    tried_at: float = 0
    """The Unix time of the first attempt to send the message that Discord did not confirm."""
    tried_texts: tuple[str, ...] = ()
    """A hash of the text of each attempt to send the message that Discord did not confirm.

    If an attempt did arrive, the message is recognised by these in the channel's history.
    """
    plain: bool = False
    """True if the message is, or might be, ordinary text rather than a Components V2 layout.

    An edit that turns it into such a layout must also clear the text.
    """
    rejected: bool = False
    """True if Discord refused the message's latest content, as AutoMod may.

    The message then shows a fallback layout or its old content, or was never posted.
    """
    digest: str | None = None
    """The hash of the layout that the message shows, for skipping needless edits.

    None if unknown.
    """
    picture: str | None = None
    """The file name of the message's picture. None if it has none, or that is unknown."""
    picture_id: int | None = None
    """Discord's attachment id for the picture that was last uploaded to the message."""
    token: Token | None = None
    ephemeral: bool = False
    round: int = 0
    final: bool = False
    """True if the message is a result, which stays in the channel when the game moves on."""
    reactions: tuple[str, ...] = ()
    """The emoji that the bot itself has added to the message as reactions."""
    ballot_step: int | None = None
    """The game's `status.step` for which reactions on this message count as votes.

    None if the message takes no votes.
    """
    writers: Annotated[int, Field(exclude=True)] = 0
    """How many requests are sending or editing the message right now."""
    writes: Annotated[int, Field(exclude=True)] = 0
    """How many sends and edits of the message have begun since this record was created or loaded.

    If it rises during a write, another write has overlapped that one.
    """

    @property
    def may_exist(self) -> bool:
        return bool(self.message_id or self.maybe_sent or self.token or self.writers)

    @property
    def kept_picture(self) -> KeptFile | None:
        """The id and file name of the attached picture, so an edit need not upload it again.

        None if there is no picture, or either is unknown.
        """
        return KeptFile(self.picture_id, self.picture) if self.picture and self.picture_id else None

    def note_attempt(self, layout: Layout, now: float) -> None:
        """Record a hash of the text about to be sent, and the time of the attempt.

        If Discord does not confirm the send, they are used to find the message in the channel.
        """
        texts = dict.fromkeys((*self.tried_texts, text_digest(layout.texts)))
        self.tried_texts = tuple(texts)[-TEXTS_KEPT:]
        self.tried_at = self.tried_at if self.maybe_sent else now

    def forget_contents(self) -> None:
        self.digest = self.picture = None

    @contextmanager
    def writing(self, layout: Layout) -> Iterator[KeptFile | None]:
        """Mark the message as being written during the block, and on success as showing `layout`.

        Yields the picture that is attached now. If two writes overlap, either may have reached
        Discord last, so the message's content is then recorded as unknown.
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
    """Where a player's private view is sent: by DM, or as an ephemeral message in the channel."""

    BY_DM = "by_dm"
    IN_CHANNEL = "in_channel"
    """The player chose to see their cards in an ephemeral message in the channel.

    A DM is used instead whenever that message can no longer be edited.
    """
    BY_DM_FOR_NOW = "by_dm_for_now"
    """By DM for this game only. The player's next game opens their view in the channel again.

    They chose the channel, got a DM when the view there expired, and then clicked in that DM.
    """
    DMS_CLOSED = "dms_closed"
    """Only in the channel, because the player accepts no DMs from the bot."""
    DMS_BARRED = "dms_barred"
    """Only in the channel, because Discord has flagged the bot and lets it send no DMs."""

    @property
    def takes_dms(self) -> bool:
        return self not in {CardsGo.DMS_CLOSED, CardsGo.DMS_BARRED}


class DmReminderKey(NamedTuple):
    """Identifies a DM that reminds a player to move: which turn or phase, and if it is the last.

    When the key changes, the old reminder is deleted and a new one is sent.
    """

    wait: str
    is_last: bool = False
    """True for the last reminder before the deadline."""


@dataclass(slots=True)
class PlayerMessages:
    """The record of one player's private view and reminders, and of where they are sent."""

    cards_go: CardsGo = CardsGo.BY_DM
    choice_stored: bool = False
    """The player's preference as last saved in the database: True for the channel, False for DMs.

    It says where their private view opens. `chose_channel` is the current value, compared with this
    one to see if a save is needed.
    """
    dm_channel_id: int | None = None
    dm: SentMessage | None = None
    dm_inactive: bool = False
    """True if the DM view has been edited to say that it is no longer updated."""
    closed_in: str | None = None
    """The id (`Wait.key`) of the turn or phase in which a DM to the player was refused.

    The channel message that tells them so also serves as their first reminder to make that move.
    """
    knows_my_cards: bool = False
    """True if the player has opened their view in the channel, so needs no hint about **My cards**.
    """
    in_channel: SentMessage | None = None
    """The player's ephemeral view in the channel.

    While there is one, the DM view is not updated.
    """
    under_board: int | None = None
    """The id of the game's public message (the board) when the `in_channel` view was posted.

    If the board's id now differs, the board was reposted, and the view is no longer below it.
    """
    seating_token: Token | None = None
    """The token of the interaction by which the player joined the game.

    It is kept until the deal, to send them their cards in an ephemeral message in the channel.
    """
    reminder: SentMessage | None = None
    reminder_for: DmReminderKey | None = None
    wait: str | None = None
    """The id (`Wait.key`) of the turn or phase in which this player must move.

    None while the game is not waiting for them.
    """
    reminder_count: tuple[str | None, int] = (None, 0)
    """A pair: the id (`Wait.key`) of a turn or phase, and the player's reminders to move in it.

    Only the latest one in which they were reminded is counted.
    """
    channel_reminders: dict[MessageKey, MessageKey] = field(default_factory=dict)
    """Which channel message holds each of this player's reminders.

    It maps the key that the reminder would have on its own to the key of the actual message. The
    two can differ, as one message may ping several players.
    """
    old_dms: list[SentMessage] = field(default_factory=list)
    """The DM views of earlier rounds. They are deleted once the new view has been sent."""
    to_delete: list[SentMessage] = field(default_factory=list)

    @property
    def plays_in_channel(self) -> bool:
        """True if the player last used their cards in an ephemeral channel message, not a DM.

        It stays True after that message has expired.
        """
        if self.cards_go.takes_dms:
            return self.cards_go is CardsGo.IN_CHANNEL
        return self.knows_my_cards

    @property
    def chose_channel(self) -> bool:
        """True if the player's next games should open their private view in the channel."""
        match self.cards_go:
            case CardsGo.DMS_BARRED:  # DMs were impossible, so keep the earlier choice.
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
        """Make `message` the one that shows the player's cards, and queue the old one for deletion.

        An old DM is kept if `message` is ephemeral, in the channel. `board_id` is the id of the
        public board message, and is recorded to notice when the board is reposted below `message`.
        """
        if message is self.in_channel:
            return
        dm_was_fallback = self.chose_channel and self.in_channel is None
        self.drop_channel_view()
        if message.ephemeral:
            self.in_channel, self.under_board, self.knows_my_cards = message, board_id, True
            self.choose_channel()
            return
        self.cards_go = CardsGo.BY_DM_FOR_NOW if dm_was_fallback else CardsGo.BY_DM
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
        """Queue the DM view for deletion. If the player still needs one, a new one is sent."""
        if self.dm:
            self.to_delete.append(self.dm)
        self.dm = None


@dataclass(slots=True)
class SentMessages:
    """The record of a table's messages: the channel's by key, and the players' by user id."""

    revision: int = -1
    """The table's `revision` (version number) that all the messages are known to show.

    It is -1 at first, and after an update has failed.
    """
    channel: dict[MessageKey, SentMessage] = field(default_factory=dict)
    to_delete: list[SentMessage] = field(default_factory=list)
    players: dict[int, PlayerMessages] = field(default_factory=dict)
    board: tuple[MessageKey, ...] = ()
    """The keys in `channel` of the public messages that show the current round (the board), in
    order.
    """
    round: int = 0
    """The number of the latest game round whose board (its public message) has been posted.

    The results of all earlier rounds have been shown too.
    """
    wait: str | None = None
    """The id (`Wait.key`) of the turn or phase that the game was in at the board's last update."""
    ballot: bool = False
    """True if players vote by adding emoji reactions to the game's current public message."""
    last_result_id: int = 0
    """The Discord id of the newest round result that is no longer updated, or 0 if there is none.
    """
    results: dict[MessageKey, int] = field(default_factory=dict)
    """The Discord ids of round results that are no longer updated, by their former key in
    `channel`.

    They are kept so that a result can still be edited if a moderator removes a text from it.
    """
    amendments_seen: int = 0
    """How many of the table's `amendments` (a moderator's removals of a text) have been read.

    For those, the old results that showed the text have already been marked for editing.
    """
    amended: tuple[MessageKey, ...] = ()
    """The keys of old round-result messages to edit, because a moderator removed a text in them.

    If such a message has been deleted, it is not posted again.
    """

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
        """Queue a channel message for deletion. If it is still wanted, it is posted again."""
        if message := self.channel.pop(key, None):
            self.to_delete.append(message)

    def stop_updating(self, key: MessageKey) -> None:
        """Stop updating a result message, and leave it in the channel."""
        if message_id := self.channel.pop(key).message_id:
            self.last_result_id = max(self.last_result_id, message_id)
            self.results = dict([*self.results.items(), (key, message_id)][-RESULTS_ON_RECORD:])

    def live_ids(self) -> set[int]:
        """The ids of the messages that are in use, and not waiting to be deleted."""
        private = (
            message
            for player in self.players.values()
            for message in (player.dm, player.in_channel, player.reminder)
        )
        return _ids((*self.channel.values(), *private))

    def ids(self) -> set[int]:
        """The ids of all recorded messages, including those waiting to be deleted."""
        return self.live_ids().union(*map(_ids, self._deletion_lists()))

    def trim(self, people: Iterable[int]) -> None:
        """Drop the records of users who are not in `people`, as they asked to be forgotten.

        Also shorten the lists of messages to delete, which grow while deleting fails.
        """
        for user_id in self.players.keys() - people:
            del self.players[user_id]
        for each in self._deletion_lists():
            each[:] = [message for message in each if message.may_exist][-MOST_TO_DELETE:]

    def _deletion_lists(self) -> Iterator[list[SentMessage]]:
        yield self.to_delete
        for player in self.players.values():
            yield from filter(None, (player.to_delete, player.old_dms))

    def forget_board(self) -> None:
        """Forget what each channel message shows, except round results, so the next update edits
        it.

        Their interaction tokens are dropped too. An edit by token succeeds even in a channel that
        the bot cannot access, and so would hide the loss of access.
        """
        for message in self.channel.values():
            if not message.final:
                message.forget_contents()
                message.token = None if message.message_id else message.token


def _ids(messages: Iterable[SentMessage | None]) -> set[int]:
    return {message.message_id for message in messages if message and message.message_id}


SENT_MESSAGES = TypeAdapter(SentMessages)
