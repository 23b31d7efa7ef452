"""The in-memory state that message delivery keeps for one table."""

import asyncio
import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from bot.messages.budget import RequestBudget
from bot.messages.client import MessageClient
from bot.messages.keys import MessageKey, RoundKey
from bot.messages.send_queue import SendQueue
from bot.messages.sent import SENT_MESSAGES, PlayerMessages, SentMessage, SentMessages
from bot.messages.wanted import OPEN, Access, Layouts, WantedMessage
from bot.status.troubles import Kind, Troubles
from bot.store import games as stored_games
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.tables.game_log import describe
from bot.tables.manager import TableManager
from bot.tables.table import AnyTable, Pace

log = logging.getLogger(__name__)

T = TypeVar("T")
CHANNEL = 0
"""The `recipient` that stands for a table's public messages in its channel.

Any other `recipient` is a player's user id, and stands for their private messages.
"""
BURIED_UNDER = 5
"""How many chat messages below a board (a round's main public message) get it posted again.

That many push it off a phone's screen.
"""
WATCHED_BURIED_UNDER = 3
"""Replaces `BURIED_UNDER` for a board (a round's main message) that people click or vote on.

It is fewer chat messages, as the bottom of such a board must stay on screen.
"""
SLOW_SECONDS = 15
"""How long posting a new round or a vote may take before the players' move timer is stopped."""


@dataclass(frozen=True, slots=True)
class Dependencies:
    """The services that message delivery uses for every table."""

    tables: TableManager
    database: Database
    client: MessageClient
    layouts: Layouts
    access: Callable[[AnyTable], Access]
    request_budget: RequestBudget
    forgotten_until: Callable[[int], float | None]
    """Given a user's id, returns the Unix time until which they may not play, or else None.

    That block follows a request to erase their data. Until it ends, their reactions are not votes.
    """
    troubles: Troubles


@dataclass(slots=True)
class TableMessages:
    """What is needed to keep one game's Discord messages up to date.

    That is the table as last saved, the record of the messages sent, and the send queues.
    """

    deps: Dependencies
    table: AnyTable
    sent: SentMessages = field(default_factory=SentMessages)
    queues: dict[int, SendQueue] = field(default_factory=dict)
    chat_count: int = 0
    """How many messages others have posted below the board (the round's main public message)."""
    recount: bool = False
    """True if the vote message's reactions must be fetched, as the stored votes may differ."""
    recounting: bool = False
    access: Access = OPEN
    """The permissions that the bot lacked in the channel, and any outage, at the last check."""
    unchecked: set[int] = field(default_factory=set)
    """The places still to search for game messages that were sent after the last backup.

    A restored database has no record of those. Each item is `CHANNEL` for the table's channel, or a
    user id for that player's DMs.
    """
    unseen_ids: range = range(0)
    """The Discord message ids among which to look for messages that a restored backup lacks.

    The range runs from the recorded board's id to the id for the moment that the bot started.
    """
    timer: asyncio.TimerHandle | None = None
    """The timer that checks the table's access and messages again even if nothing changes."""
    answering: int = 0
    """How many clicks or commands are now being answered by sending or editing a table message."""
    suspended: list[int] = field(default_factory=list)
    """Whose messages must not be updated until the response to a click or command has begun.

    Each item is a player's user id, or `CHANNEL` for the public messages.
    """
    wake_after_answer: bool = False
    """True if the send queue must be started once the current click or command is answered.

    It is set if a check of the table falls during the answer, and holds even if that is a refusal.
    """
    layout_cache: dict[object, Any] = field(default_factory=dict)
    """The layouts that `cached` has built for `table`, by its key. Kept only while `is_busy`."""

    @property
    def is_busy(self) -> bool:
        return bool(self.answering) or any(queue.running for queue in self.queues.values())

    @property
    def viewers(self) -> Collection[int]:
        """The ids of the users who have a private view to keep up to date. Empty before the deal.

        Also empty if `Kind.is_personal`, as such a game is shown only in replies to its player.
        """
        table = self.table
        return table.people if table.state is not None and not table.kind.is_personal else ()

    @property
    def may_be_wrong(self) -> bool:
        """True if any message may be out of date, and not just those that the last move affects.

        That is so after missed Discord events, a restart or a failed send. It is also so from the
        start of a round until that round's main message is posted.
        """
        failed = any(queue.failures for queue in self.queues.values())
        return self.recount or failed or self.sent.round != self.table.status.round

    def is_suspended(self, recipient: int) -> bool:
        """True if updates to `recipient`'s messages must wait until a click or command is answered.

        While the public messages (`CHANNEL`) wait, so do all private views, which link to them.
        """
        return recipient in self.suspended or CHANNEL in self.suspended

    def queue(self, recipient: int) -> SendQueue:
        return self.queues.get(recipient) or self.queues.setdefault(recipient, SendQueue())

    def wanted(self) -> list[WantedMessage]:
        """Return the game's public messages that should be posted or kept up to date now.

        Reminders are left out, and so are round results that were deleted after a text's removal.
        """
        done = frozenset(range(self.sent.round)).difference(*self.table.amendments)
        wanted = self.cached(done, lambda: self.deps.layouts.channel(self.table, done))
        deleted = set(self.sent.amended).difference(self.sent.channel)
        return [each for each in wanted if each.key not in deleted]

    def note_amendments(self) -> None:
        """After a moderator removes a text, mark the messages that may show it to be rewritten.

        Those are old round results, and DM views that are no longer updated. A result is deleted
        instead if the game no longer has the data to show that round.
        """
        sent, new = self.sent, self.table.amendments[self.sent.amendments_seen :]
        if not new:
            return
        rounds = {number for amendment in new for number in amendment}

        def is_amended(key: MessageKey) -> bool:
            return isinstance(key, RoundKey) and key.round in rounds

        for key in list(filter(is_amended, sent.results)):
            message_id = sent.results.pop(key)
            sent.channel[key] = SentMessage(self.table.channel_id, message_id, final=True)
        for key, message in sent.channel.items():
            if message.final and is_amended(key):
                message.final, sent.amended = False, (*sent.amended, key)
        for player in sent.players.values():
            player.dm_inactive = False
        sent.amendments_seen += len(new)

    def is_ballot(self, message_id: int) -> bool:
        key = self.sent.key_of(message_id)
        return bool(key) and any(each.ballot and each.key == key for each in self.wanted())

    def cached(self, key: object, lay_out: Callable[[], T]) -> T:
        """Return `lay_out()`, cached under `key` while the table is busy.

        One move can run a send queue several times, and the layout is then built only once.
        """
        if not self.is_busy:
            return lay_out()
        if key not in self.layout_cache:
            self.layout_cache[key] = lay_out()
        return cast(T, self.layout_cache[key])

    def keeps_dm(self, player: PlayerMessages) -> bool:
        """True if the player's DM from the last round is edited for this round, and not replaced.

        That is so in a server game at the live (fast) pace, if the player clicked the DM recently
        enough that the click's interaction token is still valid.
        """
        table, dm = self.table, player.dm
        if dm is None or dm.token is None or dm.round != table.status.round - 1:
            return False
        live = table.pace is Pace.LIVE and table.kind.in_server
        return live and dm.token.lasts(self.deps.tables.now())

    def note_missed_events(self) -> None:
        """Arrange to recount the votes and rewrite the board (the round's main public message).

        Call this if the bot may have missed reactions or deletions in the channel. Rewriting the
        board reveals whether it was deleted meanwhile.
        """
        self.recount = True
        self.sent.forget_board()

    def check_access(self) -> Access:
        """Look up, record and return what, if anything, keeps the bot from using the channel.

        If access has just returned, assume that reactions and deletions were missed meanwhile.
        """
        before, self.access = self.access, self.deps.access(self.table)
        if self.access == OPEN and before != OPEN:
            self.note_missed_events()
        if self.access != before:
            self._report_access()
        return self.access

    def _report_access(self) -> None:
        table, missing = self.table, ", ".join(self.access.missing)
        if missing:
            log.warning("%s stalls: the bot lacks %s.", describe(table), missing)
            self.deps.troubles.note(table.guild_id, table.channel_id, Kind.PERMISSION, missing)
        elif self.access.unavailable:
            log.warning("%s stalls: its server is unavailable.", describe(table))
        else:
            log.info("%s can use its channel again.", describe(table))

    def blocked_since(self) -> float | None:
        """The Unix time since which a problem in the channel has prevented play, or else None.

        The problems are lost access, failing or very slow sends, and a vote whose reactions must be
        read again because the bot may have missed some.
        """
        queue, now = self.queue(CHANNEL), self.deps.tables.now()
        since = queue.behind_since or now
        if self.check_access() != OPEN or queue.stuck:
            return since
        uncounted = self.sent.ballot and (self.recount or self.recounting)
        return since if uncounted or (queue.needed and now > since + SLOW_SECONDS) else None

    @property
    def lacks_permission(self) -> bool:
        queue = self.queue(CHANNEL)
        is_blocked = queue.blocked and queue.stuck and self.access == OPEN
        return is_blocked or bool(self.access.missing)

    @property
    def rejected(self) -> frozenset[MessageKey]:
        """The keys of the channel's messages whose content Discord has rejected."""
        return frozenset(key for key, message in self.sent.channel.items() if message.rejected)

    def shown_to_players(self) -> object:
        """Return the facts about the channel that private views depend on, such as the board's id.

        The value is only for comparing: if it changes, the players' private views need an update.
        """
        sent, failing = self.sent, self.queue(CHANNEL).failures > 0
        restored = frozenset(self.unchecked - {CHANNEL})
        lacking = self.lacks_permission, self.access.missing
        return sent.board_id, sent.round, failing, lacking, self.rejected, restored

    def cancel_timers(self) -> None:
        if self.timer:
            self.timer.cancel()
        for queue in self.queues.values():
            queue.cancel_timer()

    @property
    def board_url(self) -> str:
        path = (self.table.guild_id or "@me", self.table.channel_id, self.sent.board_id)
        return "https://discord.com/channels/" + "/".join(str(part) for part in path if part)

    async def save(self) -> None:
        """Store the record of sent messages.

        A failure is only logged, since at worst it causes a duplicate message.
        """
        self.sent.trim(self.table.people)
        record = SENT_MESSAGES.dump_json(self.sent).decode()
        try:
            await stored_games.save_sent_messages(self.deps.database, self.table.id, record)
        except StoreError as error:
            log.warning("%s", error)
