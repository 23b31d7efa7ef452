"""A game night's kind of lobby: when one is due, and what becomes of it when the event ends."""

from dataclasses import dataclass, replace

from bot.games.types import O, S
from bot.nights import queries
from bot.nights.queries import Tie
from bot.scores import seasons
from bot.store.database import Executor
from bot.tables import endings
from bot.tables.deadlines import HOUR
from bot.tables.kinds import IN_SERVER, Kind
from bot.tables.saving import Write
from bot.tables.table import AnyTable, Ending, Table

LEAST_SECONDS_BETWEEN_TURNS = 12 * HOUR
"""An event repeats daily at most. A start time that has changed by less has only been edited."""
EARLY_SECONDS = 6 * HOUR
"""How long before the event a lobby may have been used last, and still become the night's.

The people in an older one are unlikely to be there, and would fill its seats.
"""


@dataclass(frozen=True)
class Night(Kind):
    """The lobby of an event that is on. Once it is dealt, it is a game like any other."""

    event_id: int
    channel_id: int
    """The channel that the event was tied to. The lobby may be in a thread of it."""
    starts_at: float
    """The start time that Discord gave for this turn of the event."""
    mentioned: tuple[int, ...] | None = None
    """The users to mention, or None while Discord has not said who is interested."""

    name = "night"
    is_replaceable = False
    has_shared_lobby = True

    def after_deal(self) -> Kind:
        return IN_SERVER


def is_new_turn(tie: Tie, starts_at: float, now: float) -> bool:
    """Whether an event that is on is in a turn that has had no lobby.

    Its start time counts only if the bot has missed the end of the last turn. Discord is reported
    to give the old time for a turn that has been moved.
    """
    if tie.opened_for is None:
        return True
    return tie.opened_for + LEAST_SECONDS_BETWEEN_TURNS <= starts_at <= now


def was_opened_early(table: AnyTable, game: str, now: float) -> bool:
    """Whether a table is a lobby of the night's game that people have already gathered in."""
    is_lobby = table.kind == IN_SERVER and table.state is None and table.game.name == game
    return is_lobby and now < table.changed_at + EARLY_SECONDS


def is_as_tied(lobby: AnyTable, tie: Tie) -> bool:
    """False if a night's event has been untied or tied anew since its lobby opened."""
    night = lobby.kind
    is_in_place = isinstance(night, Night) and night.channel_id == tie.channel_id
    return is_in_place and lobby.game.name == tie.game


def with_mentioned(table: Table[O, S], user_ids: tuple[int, ...]) -> Table[O, S]:
    if not isinstance(table.kind, Night):  # It has just been dealt.
        return table
    return replace(table, kind=replace(table.kind, mentioned=user_ids))


def after_event(table: Table[O, S]) -> Table[O, S]:
    """Close a night's lobby if nobody is in it. If somebody is, make it an ordinary lobby."""
    return replace(table, kind=IN_SERVER) if table.people else endings.end(table, Ending.DESERTED)


def record(before: AnyTable | None, table: AnyTable) -> Write | None:
    """As a night's lobby is first stored, note that its turn has had one."""
    night = table.kind
    if not isinstance(night, Night) or (before and isinstance(before.kind, Night)):
        return None

    async def write(store: Executor) -> None:
        await queries.note_turn(store, night.event_id, night.starts_at)
        await seasons.note_named(store, table.guild_id or 0, table.champions)

    return write
