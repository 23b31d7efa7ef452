"""One table's deliveries: its ledger, and the state of its lanes."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from bot.messages.client import MessageClient
from bot.messages.errors import RepostError, TemporaryError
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
"""The key of the channel's lane. A player's lane has their user id."""


@dataclass(slots=True)
class SendQueue:
    """Requests that go one after another. A slow lane holds up no other."""

    running: bool = False
    dirty: bool = False
    failures: int = 0
    blocked: bool = False
    retry: asyncio.TimerHandle | None = None


@dataclass(frozen=True, slots=True)
class Dependencies:
    """What all cases share."""

    host: TableManager
    database: Database
    client: MessageClient
    screens: Layouts
    strain: LoopLag = field(default_factory=LoopLag)


@dataclass(slots=True)
class TableMessages:
    dependencies: Dependencies
    table: AnyTable
    """As last committed."""
    ledger: SentMessages = field(default_factory=SentMessages)
    lanes: dict[int, SendQueue] = field(default_factory=dict)
    chatter: int = 0
    """How many messages people have sent below the board."""
    recount: bool = False
    """The ballot's reactions may differ from the stored votes."""
    recounting: bool = False
    answering: int = 0
    """How many interactions are being answered with one of its messages."""
    laid_out: dict[object, Any] = field(default_factory=dict)
    """Pages for `table`, which are kept only while a lane is running."""

    def lane(self, key: int) -> SendQueue:
        return self.lanes.setdefault(key, SendQueue())

    def sheets(self) -> list[WantedMessage]:
        done = range(self.ledger.round)
        return [*self.once(done, lambda: self.dependencies.screens.channel(self.table, done))]

    def once(self, key: object, lay_out: Callable[[], T]) -> T:
        """A move wakes the lanes more than once, and each would lay out the same page."""
        if not (self.answering or any(lane.running for lane in self.lanes.values())):
            return lay_out()
        if key not in self.laid_out:
            self.laid_out[key] = lay_out()
        return cast(T, self.laid_out[key])

    def can_wait(self, key: int) -> bool:
        """Whether nobody needs this lane's messages in order to move."""
        status = self.table.status
        if status.wait is None or status.round != self.ledger.round:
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
        path = (self.table.guild_id or "@me", self.table.channel_id, self.ledger.board_id)
        return "https://discord.com/channels/" + "/".join(str(part) for part in path if part)

    @contextmanager
    def minding(self, sheet: WantedMessage) -> Iterator[None]:
        """Around a request about a ballot, which is posted again if it turns out to be gone."""
        try:
            yield
        except RepostError as error:
            self.ledger.discard(sheet.name)
            self.recount = True
            raise TemporaryError(str(error)) from None

    async def save(self) -> None:
        """Store the ledger. Failing to costs at worst a repeated message, so play goes on."""
        ledger = SENT_MESSAGES.dump_json(self.ledger).decode()
        try:
            await stored_games.save_sent_messages(self.dependencies.database, self.table.id, ledger)
        except StoreError as error:
            log.warning("%s", error)
