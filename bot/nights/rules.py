"""Rules for opening and closing the lobby of a game night, a Discord scheduled event's game."""

from dataclasses import dataclass, replace

from bot.games.types import O, S
from bot.nights import queries
from bot.nights.queries import EventLink
from bot.scores import seasons
from bot.store.database import Executor
from bot.tables import endings
from bot.tables.deadlines import HOUR
from bot.tables.kinds import IN_SERVER, Kind
from bot.tables.saving import Write
from bot.tables.table import AnyTable, Ending, Table

LEAST_SECONDS_BETWEEN_OCCURRENCES = 12 * HOUR
"""The minimum difference in start times for two occurrences of an event to count as distinct.

Events repeat at most daily, so a smaller change means that the start time was edited.
"""
EARLY_SECONDS = 6 * HOUR
"""An existing lobby becomes the game night's lobby only if it was active this recently.

The players in an older lobby have probably gone, and would take up its seats.
"""


@dataclass(frozen=True)
class Night(Kind):
    """Marks a table as the lobby of a Discord scheduled event that is in progress (a game night).

    After the deal, the table becomes an ordinary one.
    """

    event_id: int
    channel_id: int
    """The channel that the event is linked to. The lobby itself may be in a thread of it."""
    starts_at: float
    """The Unix start time that Discord gave for this occurrence of the scheduled event."""
    mentioned: tuple[int, ...] | None = None
    """The ids of the users to ping, or None if the event's interested users are not yet fetched."""

    name = "night"
    is_replaceable = False
    has_shared_lobby = True

    def after_deal(self) -> Kind:
        return IN_SERVER


def is_new_occurrence(link: EventLink, starts_at: float, now: float) -> bool:
    """True if no lobby has been opened yet for the current run of a (repeating) scheduled event.

    The start time is compared only if the bot missed the end of the previous run, because Discord
    reportedly gives the old time for a run that was rescheduled.
    """
    if link.opened_for is None:
        return True
    return link.opened_for + LEAST_SECONDS_BETWEEN_OCCURRENCES <= starts_at <= now


def was_opened_early(table: AnyTable, game: str, now: float) -> bool:
    """True if a table is a recently active, ordinary lobby for `game`.

    A game night (a scheduled event's game) can then use it instead of opening another.
    """
    is_lobby = table.kind == IN_SERVER and table.state is None and table.game.name == game
    return is_lobby and now < table.changed_at + EARLY_SECONDS


def matches_link(lobby: AnyTable, link: EventLink) -> bool:
    """True if this is a game night's lobby for the same channel and game as `link` now names.

    `link` holds the channel and game that are chosen for a Discord scheduled event.
    """
    night = lobby.kind
    is_in_place = isinstance(night, Night) and night.channel_id == link.channel_id
    return is_in_place and lobby.game.name == link.game


def with_mentioned(table: Table[O, S], user_ids: tuple[int, ...]) -> Table[O, S]:
    if not isinstance(table.kind, Night):  # It has just been dealt.
        return table
    return replace(table, kind=replace(table.kind, mentioned=user_ids))


def after_event(table: Table[O, S]) -> Table[O, S]:
    """Return a game night's lobby as it should be once its scheduled event has ended.

    It is closed if empty, and otherwise becomes an ordinary lobby.
    """
    return replace(table, kind=IN_SERVER) if table.people else endings.end(table, Ending.DESERTED)


def record(before: AnyTable | None, table: AnyTable) -> Write | None:
    """Return the database write for a table that has just become a game night's lobby, or None.

    The write records that this occurrence of the event has its lobby, and that last month's winners
    (`table.champions`) have been announced.
    """
    night = table.kind
    if not isinstance(night, Night) or (before and isinstance(before.kind, Night)):
        return None

    async def write(store: Executor) -> None:
        await queries.note_occurrence(store, night.event_id, night.starts_at)
        await seasons.note_announced(store, table.guild_id or 0, table.champions)

    return write
