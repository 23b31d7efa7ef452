"""A table: one game in one channel, from its lobby to its end."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any, Generic

from pydantic import PlainSerializer, PlainValidator

from bot.games.base import Game, OptionsT, Seat, StateT
from bot.rules.base import Presence, Status, put
from bot.store.results import Result


class RefusalError(Exception):
    """Nothing was changed. The message tells the one who asked what to do instead."""


class Pace(StrEnum):
    LIVE = "live"
    RELAXED = "relaxed"


class Ending(StrEnum):
    FINISHED = "finished"
    ABANDONED = "abandoned"
    IDLE = "idle"
    CHANNEL_GONE = "channel_gone"


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever is asking for something."""

    id: int
    name: str
    moderates: bool = False


@dataclass(frozen=True, slots=True)
class Player(Seat):
    joined_in: int = 0
    """The hand or round in which a latecomer joined."""


@dataclass(frozen=True, slots=True)
class Deadline:
    """Times are seconds since 1970."""

    key: str
    """The wait that it belongs to."""
    at: float
    closes_at: float | None = None
    """An earlier end, while nobody is left to wait for."""


# A snapshot names its game, and is read with the games by name as its context.
_StoredGame = Annotated[
    Game[Any, Any],
    PlainValidator(lambda name, info: info.context[name]),
    PlainSerializer(lambda game: game.name, return_type=str),
]


@dataclass(frozen=True, slots=True)
class Table(Generic[OptionsT, StateT]):
    id: str
    """Public: buttons carry it. It says nothing of the seed."""
    game: _StoredGame
    guild_id: int | None
    channel_id: int
    seed: str
    options: OptionsT
    host: int
    players: tuple[Player, ...]
    pace: Pace = Pace.LIVE
    called: tuple[int, ...] = ()
    """The users whom a rematch calls back."""
    state: StateT | None = None
    """None in the lobby."""
    deadline: Deadline | None = None
    ending: Ending | None = None
    result: Result | None = None
    revision: int = 0

    @property
    def status(self) -> Status:
        if self.state is None:
            return Status(chapter=1, step=0, wait=None)
        status = self.game.status(self.state)
        return replace(status, wait=None) if self.ending else status

    @property
    def people(self) -> dict[int, int]:
        """The seat of every user who has one, leavers included."""
        return {player.user_id: seat for seat, player in enumerate(self.players) if player.user_id}

    def seats(self, *presences: Presence) -> tuple[int, ...]:
        return tuple(
            seat for seat, player in enumerate(self.players) if player.presence in presences
        )

    def seat_of(self, user_id: int) -> int | None:
        """The user's seat, unless they have none or have left it."""
        seat = self.people.get(user_id)
        return None if seat is None or self.players[seat].presence is Presence.GONE else seat

    def with_players(self, players: tuple[Player, ...]) -> "Table[OptionsT, StateT]":
        """The table with these players, and its game told of them."""
        if self.state is None:
            self.game.check(self.options, len(players))
            return replace(self, players=players)
        state = self.game.reseat(self.state, [player.presence for player in players])
        return replace(self, players=players, state=state)

    def with_player(self, seat: int, **changes: Any) -> "Table[OptionsT, StateT]":
        return self.with_players(put(self.players, seat, replace(self.players[seat], **changes)))


AnyTable = Table[Any, Any]
