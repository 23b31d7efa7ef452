"""Storing which deck cards a server's games have dealt or shown, and the sentences that won."""

from bot.games.decks import Decks, WinningPlay
from bot.games.types import O, S
from bot.scores import highlights
from bot.scores.highlights import Highlight
from bot.store import heard_cards
from bot.store.database import Executor
from bot.tables.saving import Write
from bot.tables.table import Table


def record(before: Table[O, S] | None, table: Table[O, S]) -> Write | None:
    """Return a function that stores the cards newly dealt or shown, and the sentences that won.

    Return None if there are none since `before`, the table's previous state. A winning card that a
    player typed is also stored as a suggestion for the server's decks.
    """
    guild_id, decks = table.guild_id, table.game.decks
    if guild_id is None or decks is None or table.state is None:
        return None
    heard = decks.heard(before.state if before else None, table.state)
    won = []
    for play in _new_wins(decks, before, table):
        player = table.players[play.seat]
        adult = table.adult or bool(play.written and table.has_adult_writing)
        place = guild_id, 0, table.id, player.user_id, player.name, adult
        sentence = play.prompt, play.answers, play.laughs
        won.append(Highlight(*place, *sentence, table.channel_id, play.written))

    async def write(store: Executor) -> None:
        await heard_cards.note_heard(store, guild_id, heard)
        if won:
            await highlights.keep(store, won)
        for winner in won:
            await highlights.suggest_written(store, winner)

    return write if heard or won else None


def _new_wins(
    decks: Decks[O, S], before: Table[O, S] | None, table: Table[O, S]
) -> list[WinningPlay]:
    if before is None or before.state is None or table.state is None:
        return []
    now, then = table.status, before.status
    if (now.round, now.wait_key) == (then.round, then.wait_key):
        return []
    known = decks.winning_plays(before.state)
    return [won for won in decks.winning_plays(table.state) if won not in known]
