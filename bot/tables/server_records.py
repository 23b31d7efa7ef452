"""What a game with decks adds to its server's records: cards heard, and sentences that won."""

from bot.games.decks import Decks, WinningPlay
from bot.games.types import O, S
from bot.scores import highlights
from bot.scores.highlights import Highlight
from bot.store import heard_cards, suggestions
from bot.store.database import Executor
from bot.store.suggestions import Suggestion
from bot.tables.saving import Write
from bot.tables.table import Table


def record(before: Table[O, S] | None, table: Table[O, S]) -> Write | None:
    """Remember the cards that a change has used. A written card that wins becomes a suggestion."""
    guild_id, decks = table.guild_id, table.game.decks
    if guild_id is None or decks is None or table.state is None:
        return None
    heard = decks.heard(before.state if before else None, table.state)
    won, suggested = [], []
    for play in _new_wins(decks, before, table):
        player = table.players[play.seat]
        adult = table.adult or bool(play.written and table.has_adult_writing)
        place = guild_id, 0, table.id, player.user_id, player.name, adult
        sentence = play.prompt, play.answers, play.laughs
        won.append(Highlight(*place, *sentence, table.channel_id, play.written))
        if (user_id := player.user_id or 0) > 0:
            suggested += [
                Suggestion(guild_id, table.channel_id, user_id, text, adult=adult, won=True)
                for text in play.written
            ]

    async def write(store: Executor) -> None:
        await heard_cards.note_heard(store, guild_id, heard)
        if won:
            await highlights.keep(store, won)
        for suggestion in suggested:
            await suggestions.add(store, suggestion)  # One that would pass a limit is not kept.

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
