"""The **Rematch** button: looking up an ended game's settings, and opening a table with them."""

from typing import Any, NamedTuple

import discord

from bot.errors import NoRoomError
from bot.games.types import Presence
from bot.store import results
from bot.tables import snapshot
from cogs.services import Services
from cogs.table.opening import Setup, open_table


class EndedGame(NamedTuple):
    id: str
    game: str
    kind: str
    options: Any
    pace: str
    stayed: list[int | None]
    """The ids of the players who stayed to the end, with None for each computer."""
    names: dict[int, str]
    """The name of each person who played, by user id.

    Someone who has had their data erased has a negative placeholder id.
    """

    def setup(self, user_id: int) -> Setup:
        """The setup for this user's rematch, which invites the others who stayed to the end."""
        invited = tuple(other for other in self.stayed if other and 0 < other != user_id)
        return Setup(self.options, self.stayed.count(None), self.pace, invited, rematch_of=self.id)


async def find_ended(services: Services, game_id: str) -> EndedGame | None:
    """Look up an ended game in the stored results, or among the tables stopped with no result.

    Returns None if it is in neither.
    """
    if result := await results.find(services.database, game_id):
        options = snapshot.read_options(services.uis[result.game].game, result.options)
        stayed = [each.user_id for each in result.players if each.departure is None]
        names = {each.user_id: each.name for each in result.players if each.user_id}
        return EndedGame(game_id, result.game, result.kind, options, result.pace, stayed, names)
    if (table := services.tables.by_id.get(game_id)) and table.awaits_rematch:
        stayed = [each.user_id for each in table.players if each.presence is not Presence.GONE]
        names = {each.user_id: each.name for each in table.players if each.user_id}
        game, kind = table.game.name, table.kind.name
        return EndedGame(game_id, game, kind, table.options, table.pace, stayed, names)
    return None


async def open_rematch(
    services: Services, interaction: discord.Interaction, ended: EndedGame
) -> None:
    setup = ended.setup(interaction.user.id)
    try:
        await open_table(services, interaction, services.uis[ended.game], setup)
    except NoRoomError as error:
        error.rematch_of = ended.id
        raise
