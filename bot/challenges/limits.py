"""The limits that keep challenges from pestering anyone."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.challenges import queries
from bot.errors import RefusalError
from bot.i18n import _
from bot.store.database import Database, Executor
from bot.store.errors import StoreError
from bot.tables.table import DAY
from bot.text import countdown, escape_name

UNANSWERED_SECONDS = 7 * DAY
"""How long a challenge that is not accepted keeps its maker from sending that friend another."""
UNANSWERED_A_DAY = 5


async def delete_old(store: Executor, now: float) -> None:
    """Delete the unanswered challenges that no longer count towards any limit."""
    await queries.delete_before(store, now - UNANSWERED_SECONDS)


@asynccontextmanager
async def counting(
    database: Database, now: float, user_id: int, friend_id: int, name: str
) -> AsyncIterator[None]:
    """Refuse a challenge too many. This one counts from now on, unless the block raises."""
    async with database.transaction() as store:
        await delete_old(store, now)
        unanswered = await queries.unanswered(store, user_id)
        if (asked_at := unanswered.get(store.keyed_hash(friend_id))) is not None:
            text = _(
                "{name} has not accepted your last challenge. "
                "You can ask again {when}, and they can challenge you at any time."
            )
            when = countdown(asked_at + UNANSWERED_SECONDS)
            raise RefusalError(text.format(name=escape_name(name), when=when))
        if len(recent := [at for at in unanswered.values() if at > now - DAY]) >= UNANSWERED_A_DAY:
            text = _("{count} of your challenges have not been accepted. Try again {when}.")
            raise RefusalError(text.format(count=len(recent), when=countdown(min(recent) + DAY)))
        await queries.add(store, user_id, friend_id, now)
    try:
        yield
    except Exception:
        with suppress(StoreError):
            await queries.remove(database, user_id, friend_id)
        raise
