"""An index of the tables in play, and the limits on tables for each server and each player."""

from bot.errors import RefusalError
from bot.games.types import O, S
from bot.i18n import _
from bot.tables.kinds import Place
from bot.tables.table import Table

GAMES_A_SERVER = 50
GAMES_A_PLAYER = 10


def _seated(table: Table[O, S] | None) -> set[int]:
    """The ids of the seated users for whom this table counts towards their limit of games at once.

    Empty if the table is None, has ended, or is a solo table shown only in private replies.
    """
    if table is None or table.ending or table.kind.is_personal:
        return set()
    return {user_id for user_id in table.people if table.seat_of(user_id) is not None}


class TableIndex:
    """Finds the ids of the tables in play by place, server or player."""

    def __init__(self) -> None:
        self.by_place: dict[Place, str] = {}
        self._by_guild: dict[int, tuple[str, ...]] = {}
        self._by_player: dict[int, tuple[str, ...]] = {}
        self._personal: dict[int, tuple[str, ...]] = {}

    def of_guild(self, guild_id: int) -> list[str]:
        return list(self._by_guild.get(guild_id, ()))

    def of_player(self, user_id: int) -> list[str]:
        return list(self._by_player.get(user_id, ()))

    def personal(self, user_id: int) -> list[str]:
        return list(self._personal.get(user_id, ()))

    def require_room(self, before: Table[O, S] | None, after: Table[O, S]) -> None:
        """Refuse a new table or seat that would exceed the server's or a player's game limit."""
        new = after.place not in self.by_place
        if after.guild_id and new and len(self.of_guild(after.guild_id)) >= GAMES_A_SERVER:
            text = _("This server has {count} games going, which is my limit. Stop one first.")
            raise RefusalError(text.format(count=GAMES_A_SERVER))
        for user_id in _seated(after) - _seated(before):
            if len(self.of_player(user_id)) >= GAMES_A_PLAYER:
                text = _("You are in {count} games, which is my limit. Leave one first.")
                raise RefusalError(text.format(count=GAMES_A_PLAYER))

    def update(self, before: Table[O, S] | None, after: Table[O, S]) -> None:
        if after.ending is None:
            self.by_place[after.place] = after.id
        elif self.by_place.get(after.place) == after.id:
            del self.by_place[after.place]
        if after.guild_id:
            _set_listed(self._by_guild, after.guild_id, after.id, listed=after.ending is None)
        if after.kind.is_personal:
            _set_listed(self._personal, after.host, after.id, listed=after.ending is None)
        seated = _seated(after)
        for user_id in seated ^ _seated(before):
            _set_listed(self._by_player, user_id, after.id, listed=user_id in seated)


def _set_listed(
    index: dict[int, tuple[str, ...]], key: int, table_id: str, *, listed: bool
) -> None:
    ids = index.get(key, ())
    if listed:
        index[key] = ids if table_id in ids else (*ids, table_id)
    elif others := tuple(each for each in ids if each != table_id):
        index[key] = others
    else:
        index.pop(key, None)
