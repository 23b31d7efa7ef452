"""What the cogs work with."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.decks.library import DeckLibrary
from bot.messages.answers import Answers
from bot.messages.scheduler import Scheduler
from bot.store.database import Database
from bot.store.servers import Servers
from bot.tables.manager import TableManager
from bot.tables.timers import DeadlineTimers
from bot.tasks import Tasks
from cogs.table.game_ui import AnyGameUI
from cogs.table.layouts import TableLayouts


@dataclass(frozen=True, slots=True)
class Services:
    database: Database
    host: TableManager
    timers: DeadlineTimers
    scheduler: Scheduler
    answers: Answers
    screens: TableLayouts
    uis: Mapping[str, AnyGameUI]
    tasks: Tasks
    library: DeckLibrary
    servers: Servers
