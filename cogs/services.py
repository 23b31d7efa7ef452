"""What the cogs work with."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.decks.library import Library
from bot.messages.answers import Answers
from bot.messages.scheduler import Courier
from bot.store.database import Database
from bot.store.servers import Servers
from bot.tables.manager import Host
from bot.tables.timers import Alarms
from bot.tasks import Tasks
from cogs.table.game_ui import AnyFace
from cogs.table.layouts import TableScreens


@dataclass(frozen=True, slots=True)
class Services:
    database: Database
    host: Host
    alarms: Alarms
    courier: Courier
    answers: Answers
    screens: TableScreens
    faces: Mapping[str, AnyFace]
    tasks: Tasks
    library: Library
    servers: Servers
