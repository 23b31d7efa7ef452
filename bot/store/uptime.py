"""When the games' clocks last ran, from which a start works out how long the bot was down."""

from bot.store.database import Database


async def load(database: Database) -> float:
    [(running_at,)] = await database.execute("SELECT running_at FROM uptime")
    return float(running_at)


async def save(database: Database, running_at: float) -> None:
    await database.execute("UPDATE uptime SET running_at = ?", (running_at,))
