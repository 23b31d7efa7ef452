"""`/scores forget-me`."""

from contextlib import suppress

from bot.errors import GameOverError, RefusalError
from bot.i18n import _
from bot.messages.layout import Layout
from bot.scores import erasure
from bot.store import games as stored_games
from bot.store.errors import StoreError
from bot.tables import absence, forgetting
from bot.tables.table import Person
from cogs.scores.removing import confirmation
from cogs.services import Services


def ask() -> Layout:
    text = _(
        "You leave every game that you are in. On every server, your scores and sentences pass "
        "to a random stand-in, and I no longer know that they were yours."
    )
    return confirmation(text, _("Forget me"), "forget")


async def forget(services: Services, user_id: int) -> None:
    try:
        await _forget(services, user_id)
    except StoreError:
        raise RefusalError(_("My database failed partway. Tap **Forget me** again.")) from None


async def _forget(services: Services, user_id: int) -> None:
    """Leave every game, then erase the user. Leaving may end a game, so results come last."""
    tables, stand_in = services.tables, erasure.StandIn.drawn()
    for table in tables.of_player(user_id):
        with suppress(GameOverError, RefusalError):
            await tables.change(table.id, lambda t: absence.leave(t, Person(user_id, name="")))
    for game_id in await stored_games.mentioning(services.database, user_id):
        async with services.messages.forgetting(game_id, user_id):
            if game_id in tables.unreadable:
                await stored_games.delete(services.database, game_id)
            else:
                await tables.rewrite(game_id, lambda t: forgetting.forget(t, user_id, stand_in))
    await erasure.forget(tables.career_totals, user_id, stand_in)
    await services.database.wipe_journal()
