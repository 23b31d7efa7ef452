"""When time runs out, submitting the card answers that players chose but did not confirm."""

import asyncio
from collections.abc import Callable

from bot.errors import RefusalError
from bot.games.typed_text import Quote
from bot.moderation.writing import bar_at
from bot.tables import absence, play
from bot.tables.rights import require_dealt
from bot.tables.table import AnyTable, Person
from cogs.server_rules.channels import NotAMemberError
from cogs.server_rules.writing import require_not_removed, require_writer
from cogs.services import Services
from cogs.table.typed_moves import noting_age_limit


def _person(table: AnyTable, seat: int) -> Person:
    player = table.players[seat]
    return Person(player.user_id or 0, player.name)


def _unsent(table: AnyTable) -> dict[int, Quote]:
    """The answer that each awaited player has filled in but not yet submitted, by seat."""
    if (typed_text := table.game.typed_text) is None:
        return {}
    ready = (
        seat for seat in table.awaited if typed_text.submitting_move(require_dealt(table), seat)
    )
    return {seat: draft for seat in ready if (draft := table.draft_of(seat))}


async def checked_plays(services: Services, table: AnyTable) -> Callable[[AnyTable], AnyTable]:
    """Run the **Play** button's moderation checks on answers left unsubmitted when time ran out.

    Return a function that takes the current table, and returns it with the answers that passed
    submitted. It also unseats any player who typed a card and has left the server.
    """
    allowed: dict[int, tuple[Quote, object]] = {}
    left_server: list[int] = []

    async def check(seat: int, draft: Quote) -> None:
        user_id, channel = _person(table, seat).id, None
        try:
            require_not_removed(services, table.guild_id, draft)
            if draft.typed:
                place = table.guild_id, table.channel_id
                bar = bar_at(services.holds, table, user_id)
                channel = (await require_writer(services, *place, user_id, bar=bar)).channel
            allowed[seat] = draft, channel
        except NotAMemberError:
            left_server.append(seat)
        except RefusalError:
            pass  # They sit the round out.

    def send(table: AnyTable) -> AnyTable:
        typed_text = table.game.typed_text
        for seat, draft in _unsent(table).items():
            checked, channel = allowed.get(seat, (None, None))
            move = typed_text and typed_text.submitting_move(require_dealt(table), seat)
            if move and draft == checked:
                table = play.move(table, _person(table, seat), None, move, services.tables.now())
                table = noting_age_limit(table, channel)
            elif seat in left_server:
                table = absence.remove(table, seat)
        return table

    await asyncio.gather(*(check(seat, draft) for seat, draft in _unsent(table).items()))
    return send


async def send_at_deadline(services: Services, table: AnyTable) -> None:
    if _unsent(table):
        await services.tables.change(table.id, await checked_plays(services, table))
