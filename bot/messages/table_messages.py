"""The message layer's state for one table."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from bot.messages.client import MessageClient
from bot.messages.loop_lag import LoopLag
from bot.messages.sent import SENT_MESSAGES, SentMessages
from bot.messages.wanted import Layouts, WantedMessage
from bot.store import games as stored_games
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.tables.manager import TableManager
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)

T = TypeVar("T")
CHANNEL = 0
"""The key of the channel's queue. A player's queue has their user id."""


@dataclass(slots=True)
class SendQueue:
    """The requests for one channel or player, which go in turn. A slow queue holds up no other."""

    running: bool = False
    dirty: bool = False
    """Whether something has changed since it last began to compare."""
    failures: int = 0
    blocked: bool = False
    """Whether its last failure needs somebody to act, as a lost permission does."""
    timer: asyncio.TimerHandle | None = None
    """Its next start, after a failure or because it was put off."""

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None


@dataclass(frozen=True, slots=True)
class Dependencies:
    """What the messages of all tables share."""

    tables: TableManager
    database: Database
    client: MessageClient
    layouts: Layouts
    loop_lag: LoopLag = field(default_factory=LoopLag)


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
    answering: int = 0
    """How many interactions are being answered with one of its messages."""
    held: list[int] = field(default_factory=list)
    """The keys of the queues that wait for those answers."""
    wake_after_answer: bool = False
    """Whether an answer wrote something, or a queue ran meanwhile and left work undone."""
    layout_cache: dict[object, Any] = field(default_factory=dict)
    """Layouts of `table`, which are kept only while `is_busy`."""

    @property
    def is_busy(self) -> bool:
        return bool(self.answering) or any(queue.running for queue in self.queues.values())

    def is_held(self, key: int) -> bool:
        """Whether a queue waits for an answer. All wait for the board, as views link to it."""
        return key in self.held or CHANNEL in self.held

    def queue(self, key: int) -> SendQueue:
        return self.queues.setdefault(key, SendQueue())

    def wanted(self) -> list[WantedMessage]:
        done = range(self.sent.round)
        return [*self.cached(done, lambda: self.deps.layouts.channel(self.table, done))]

    def is_ballot(self, message_id: int) -> bool:
        name = self.sent.name_of(message_id)
        return bool(name) and any(each.ballot and each.name == name for each in self.wanted())

    def cached(self, key: object, lay_out: Callable[[], T]) -> T:
        """Lay a message out once, though a move wakes its queue several times."""
        if not self.is_busy:
            return lay_out()
        if key not in self.layout_cache:
            self.layout_cache[key] = lay_out()
        return cast(T, self.layout_cache[key])

    def can_wait(self, key: int) -> bool:
        """Whether nobody needs this queue's messages in order to move."""
        status = self.table.status
        if status.wait is None or status.round != self.sent.round:
            return False
        if key == CHANNEL:
            return not self.recount
        return self.table.people[key] not in status.wait.seats

    def nudge_key(self, user_id: int) -> str | None:
        """The wait over which the user should be nudged now, if any."""
        deadline = self.table.deadline
        return deadline.key if deadline and self.table.people[user_id] in deadline.nudged else None

    @property
    def board_url(self) -> str:
        path = (self.table.guild_id or "@me", self.table.channel_id, self.sent.board_id)
        return "https://discord.com/channels/" + "/".join(str(part) for part in path if part)

    async def save(self) -> None:
        """Store the record. Failing to costs at worst a repeated message, so play goes on."""
        record = SENT_MESSAGES.dump_json(self.sent).decode()
        try:
            await stored_games.save_sent_messages(self.deps.database, self.table.id, record)
        except StoreError as error:
            log.warning("%s", error)
