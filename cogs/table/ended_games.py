"""What **Rematch** needs of a game that has ended: from its result, or else from its table."""

from typing import Any, NamedTuple

from bot.games.types import Presence
from bot.store import results
from bot.tables import snapshot
from cogs.services import Services


class EndedGame(NamedTuple):
    id: str
    game: str
    options: Any
    pace: str
    stayed: list[int | None]
    """The users who stayed to the end, with None for each computer."""
    challengers: dict[int, str]
    """The names of its two players by their ids, if it was a challenge."""


async def find(services: Services, game_id: str) -> EndedGame | None:
    if result := await results.find(services.database, game_id):
        options = snapshot.read_options(services.uis[result.game].game, result.options)
        stayed = [each.user_id for each in result.players if each.departure is None]
        two = {each.user_id or 0: each.name for each in result.players if result.challenge}
        return EndedGame(game_id, result.game, options, result.pace, stayed, two)
    if (table := services.tables.by_id.get(game_id)) and table.awaits_rematch:
        stayed = [each.user_id for each in table.players if each.presence is not Presence.GONE]
        two = {each.user_id or 0: each.name for each in table.players if table.challenge}
        return EndedGame(game_id, table.game.name, table.options, table.pace, stayed, two)
    return None
