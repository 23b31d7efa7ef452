"""What the cogs work with."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.delivery.answers import Answers
from bot.delivery.courier import Courier
from bot.host.alarms import Alarms
from bot.host.host import Host
from bot.library.library import Library
from bot.store.database import Database
from bot.store.servers import Servers
from bot.tasks import Tasks
from cogs.table.face import AnyFace
from cogs.table.screens import TableScreens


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
