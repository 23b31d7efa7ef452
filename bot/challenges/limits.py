"""Rate limits on sending challenges, so that they cannot be used to pester people."""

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
"""How long an unaccepted challenge stops its sender from challenging the same friend again."""
UNANSWERED_A_DAY = 5


async def delete_old(store: Executor, now: float) -> None:
    """Delete the unaccepted challenges that are too old to count towards any limit."""
    await queries.delete_before(store, now - UNANSWERED_SECONDS)


@asynccontextmanager
async def counting(
    database: Database, now: float, user_id: int, friend_id: int, name: str
) -> AsyncIterator[None]:
    """Count a new challenge towards the sender's limits, or raise `RefusalError` if over one.

    If the `with` block raises, the challenge is not counted. `name` is the friend's name.
    """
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
