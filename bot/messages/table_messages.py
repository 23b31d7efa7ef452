"""The message layer's state for one table."""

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
"""The recipient of the channel's queue. That of a player's queue is their user id."""
BURIED_UNDER = 5
"""How many messages of chat push a board off a phone's screen."""
WATCHED_BURIED_UNDER = 3
"""The same for a board that everyone is watching, whose end must stay in sight."""
SLOW_SECONDS = 15
"""How long a board that players need may be on its way, before their clock stops."""


@dataclass(frozen=True, slots=True)
class Dependencies:
    """What the messages of all tables share."""

    tables: TableManager
    database: Database
    client: MessageClient
    layouts: Layouts
    access: Callable[[AnyTable], Access]
    request_budget: RequestBudget
    forgotten_until: Callable[[int], float | None]
    """Says how long a forgotten user sits out. Until then their reactions do not count."""
    troubles: Troubles


@dataclass(slots=True)
class TableMessages:
    """A table as last committed, the record of its messages, and its send queues."""

    deps: Dependencies
    table: AnyTable
    sent: SentMessages = field(default_factory=SentMessages)
    queues: dict[int, SendQueue] = field(default_factory=dict)
    chat_count: int = 0
    """How many messages people have sent below the board."""
    recount: bool = False
    """Whether the ballot's reactions may differ from the stored votes."""
    recounting: bool = False
    access: Access = OPEN
    """The bot's access to the channel when it last looked."""
    unchecked: set[int] = field(default_factory=set)
    """The recipients whose queues have yet to look for messages newer than the database."""
    unseen_ids: range = range(0)
    """The ids that such messages can have: from the stored board's until the bot's start."""
    timer: asyncio.TimerHandle | None = None
    """When to look at the access again, though nothing has changed."""
    answering: int = 0
    """How many interactions are being answered with one of its messages."""
    held: list[int] = field(default_factory=list)
    """The recipients whose queues wait for those answers."""
    wake_after_answer: bool = False
    """Whether a queue has run during an answer, and so has left some of its work undone."""
    layout_cache: dict[object, Any] = field(default_factory=dict)
    """Layouts of `table`, which are kept only while `is_busy`."""

    @property
    def is_busy(self) -> bool:
        return bool(self.answering) or any(queue.running for queue in self.queues.values())

    @property
    def viewers(self) -> Collection[int]:
        """The users who have a private view to keep up to date.

        A personal table is shown only in answers, so its player has none.
        """
        table = self.table
        return table.people if table.state is not None and not table.kind.is_personal else ()

    @property
    def may_be_wrong(self) -> bool:
        """Whether a message may be wrong for another reason than the latest change.

        That is so after missed events, a restart or a failure, and until a new round is shown.
        """
        failed = any(queue.failures for queue in self.queues.values())
        return self.recount or failed or self.sent.round != self.table.status.round

    def is_held(self, recipient: int) -> bool:
        """Whether a queue waits for an answer. All wait for the board, as views link to it."""
        return recipient in self.held or CHANNEL in self.held

    def queue(self, recipient: int) -> SendQueue:
        return self.queues.get(recipient) or self.queues.setdefault(recipient, SendQueue())

    def wanted(self) -> list[WantedMessage]:
        done = frozenset(range(self.sent.round)).difference(*self.table.amendments)
        wanted = self.cached(done, lambda: self.deps.layouts.channel(self.table, done))
        deleted = set(self.sent.amended).difference(self.sent.channel)
        return [each for each in wanted if each.key not in deleted]

    def note_amendments(self) -> None:
        """Track the results that a text has been taken out of, and have inactive DMs rewritten.

        Such a result is then edited, or deleted if the game no longer has what it takes to show it.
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
        """Lay a message out once, though a move wakes its queue several times."""
        if not self.is_busy:
            return lay_out()
        if key not in self.layout_cache:
            self.layout_cache[key] = lay_out()
        return cast(T, self.layout_cache[key])

    def keeps_dm(self, player: PlayerMessages) -> bool:
        """Whether last round's DM serves for this one: at a live table, if it was tapped then."""
        table, dm = self.table, player.dm
        if dm is None or dm.token is None or dm.round != table.status.round - 1:
            return False
        live = table.pace is Pace.LIVE and table.kind.in_server
        return live and dm.token.lasts(self.deps.tables.now())

    def note_missed_events(self) -> None:
        """Have the board written again, which finds out if it is gone, and the ballot read."""
        self.recount = True
        self.sent.forget_board()

    def check_access(self) -> Access:
        """Look up the bot's access. No events came from the channel while there was none."""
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
        """Since when the players have been unable to play in the channel, if they are."""
        queue, now = self.queue(CHANNEL), self.deps.tables.now()
        since = queue.behind_since or now
        if self.check_access() != OPEN or queue.stuck:
            return since
        uncounted = self.sent.ballot and (self.recount or self.recounting)
        return since if uncounted or (queue.needed and now > since + SLOW_SECONDS) else None

    @property
    def lacks_permission(self) -> bool:
        queue = self.queue(CHANNEL)
        refused = queue.blocked and queue.stuck and self.access == OPEN
        return refused or bool(self.access.missing)

    @property
    def rejected(self) -> frozenset[MessageKey]:
        """The keys of the channel's messages whose text Discord will not take."""
        return frozenset(key for key, message in self.sent.channel.items() if message.rejected)

    def shown_to_players(self) -> object:
        """All of the channel's state that the players' queues depend on, for comparing."""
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
        """Store the record. Failing to costs at worst a repeated message, so play goes on."""
        self.sent.trim(self.table.people)
        record = SENT_MESSAGES.dump_json(self.sent).decode()
        try:
            await stored_games.save_sent_messages(self.deps.database, self.table.id, record)
        except StoreError as error:
            log.warning("%s", error)
