"""One table's deliveries: its ledger, and the state of its lanes."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from bot.messages.client import Wire
from bot.messages.errors import PassingError, RepostError
from bot.messages.loop_lag import Strain
from bot.messages.sent import LEDGER, Ledger
from bot.messages.wanted import Screens, Sheet
from bot.store import games as stored_games
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.tables.manager import Host
from bot.tables.table import AnyTable

log = logging.getLogger(__name__)

T = TypeVar("T")
CHANNEL = 0
"""The key of the channel's lane. A player's lane has their user id."""


@dataclass(slots=True)
class Lane:
    """Requests that go one after another. A slow lane holds up no other."""

    running: bool = False
    dirty: bool = False
    failures: int = 0
    blocked: bool = False
    retry: asyncio.TimerHandle | None = None


@dataclass(frozen=True, slots=True)
class Office:
    """What all cases share."""

    host: Host
    database: Database
    wire: Wire
    screens: Screens
    strain: Strain = field(default_factory=Strain)


@dataclass(slots=True)
class Case:
    office: Office
    table: AnyTable
    """As last committed."""
    ledger: Ledger = field(default_factory=Ledger)
    lanes: dict[int, Lane] = field(default_factory=dict)
    chatter: int = 0
    """How many messages people have sent below the board."""
    recount: bool = False
    """The ballot's reactions may differ from the stored votes."""
    recounting: bool = False
    answering: int = 0
    """How many interactions are being answered with one of its messages."""
    laid_out: dict[object, Any] = field(default_factory=dict)
    """Pages for `table`, which are kept only while a lane is running."""

    def lane(self, key: int) -> Lane:
        return self.lanes.setdefault(key, Lane())

    def sheets(self) -> list[Sheet]:
        done = range(self.ledger.chapter)
        return [*self.once(done, lambda: self.office.screens.channel(self.table, done))]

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
        if status.wait is None or status.chapter != self.ledger.chapter:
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
    def minding(self, sheet: Sheet) -> Iterator[None]:
        """Around a request about a ballot, which is posted again if it turns out to be gone."""
        try:
            yield
        except RepostError as error:
            self.ledger.discard(sheet.name)
            self.recount = True
            raise PassingError(str(error)) from None

    async def save(self) -> None:
        """Store the ledger. Failing to costs at worst a repeated message, so play goes on."""
        ledger = LEDGER.dump_json(self.ledger).decode()
        try:
            await stored_games.save_ledger(self.office.database, self.table.id, ledger)
        except StoreError as error:
            log.warning("%s", error)
