"""Writing a table as JSON, and reading it back."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from bot.games.base import Game
from bot.games.types import O, S
from bot.store.games import StoredGame
from bot.tables.kinds import InDM, InServer, Kind
from bot.tables.table import Table


@functools.cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _tables(game: Game[O, S]) -> TypeAdapter[Table[O, S]]:
    return _adapter(Table[game.options_type, game.state_type])  # type: ignore[name-defined]


def _options(game: Game[O, S]) -> TypeAdapter[O]:
    return _adapter(game.options_type)  # type: ignore[arg-type]


class _Known(NamedTuple):
    """The games and the table kinds that a snapshot may refer to, by name."""

    games: Mapping[str, object]
    kinds: Mapping[object, Any]

    def read_kind(self, fields: Mapping[str, object]) -> object:
        return _adapter(self.kinds[fields["name"]]).validate_python(fields)


def dump(table: Table[O, S]) -> StoredGame:
    snapshot = _tables(table.game).dump_json(table).decode()
    return StoredGame(table.id, table.game.name, table.guild_id, snapshot)


def read(
    stored: StoredGame, games: Mapping[str, Game[O, S]], kinds: Sequence[type[Kind]] = ()
) -> Table[O, S]:
    """Parse a stored table. Raises if it is invalid, or if any seat's view cannot be built from it.

    `kinds` are the kinds of table that features add.
    """
    every: list[type[Kind]] = [InServer, InDM, *kinds]
    known = _Known(games, {kind.name: kind for kind in every})
    table = _tables(games[stored.game]).validate_json(stored.snapshot, context=known)
    if table.state is None:
        table.game.check(table.options, len(table.players))
    else:
        for seat in range(len(table.players)):
            table.game.private(table.state, seat)
    return table


def dump_options(game: Game[O, S], options: O) -> str:
    return _options(game).dump_json(options).decode()


def read_options(game: Game[O, S], options: str) -> O:
    return _options(game).validate_json(options)
