"""What a change to a table adds to its server's records, or takes from them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.decks import Decks, Heard, WinningPlay
from bot.games.typed_text import Quote
from bot.games.types import O, S
from bot.scores import highlights
from bot.scores.highlights import Highlight
from bot.store import heard_cards, results, suggestions
from bot.store.database import Executor
from bot.store.suggestions import Suggestion
from bot.tables import moderation
from bot.tables.table import Table


@dataclass(frozen=True, slots=True)
class Changes:
    guild_id: int
    game_id: str
    heard: Sequence[Heard]
    won: Sequence[Highlight]
    suggested: Sequence[Suggestion]
    struck: Sequence[Quote]

    async def store(self, store: Executor) -> None:
        await heard_cards.note_heard(store, self.guild_id, self.heard)
        if self.won:
            await highlights.keep(store, self.won)
        for suggestion in self.suggested:
            await suggestions.add(store, suggestion)  # One that would pass a limit is not kept.
        for quote in self.struck:
            if quote.option_fields:  # An earlier game's **Rematch** would bring it back.
                await results.clear_options(
                    store, self.guild_id, quote.option_fields, *quote.answers
                )
            await highlights.delete_by_answers(store, self.guild_id, self.game_id, quote.answers)
            await suggestions.delete_by_text(store, self.guild_id, quote.answers)


def changes(table: Table[O, S], before: Table[O, S] | None) -> Changes | None:
    guild_id, earlier = table.guild_id, before.state if before else None
    if guild_id is None or (decks := table.game.decks) is None:
        return None
    heard = () if table.state is None else decks.heard(earlier, table.state)
    won, suggested = [], []
    for play in _new_wins(decks, table, before):
        player = table.players[play.seat]
        place = guild_id, 0, table.id, player.user_id, player.name, table.adult
        won.append(Highlight(*place, play.prompt, play.answers, play.laughs))
        if (user_id := player.user_id or 0) > 0:
            suggested += [
                Suggestion(guild_id, user_id, text, adult=table.adult, won=True)
                for text in play.written
            ]
    struck = _struck(table, before) if before else []
    found = Changes(guild_id, table.id, heard, won, suggested, struck)
    return found if heard or won or struck else None


def _new_wins(
    decks: Decks[O, S], table: Table[O, S], before: Table[O, S] | None
) -> list[WinningPlay]:
    if before is None or before.state is None or table.state is None:
        return []
    now, then = table.status, before.status
    if (now.round, now.wait_key) == (then.round, then.wait_key):
        return []
    known = decks.winning_plays(before.state)
    return [won for won in decks.winning_plays(table.state) if won not in known]


def _struck(table: Table[O, S], before: Table[O, S]) -> list[Quote]:
    keys = {strike.key for strike in table.strikes[len(before.strikes) :]}
    shown = moderation.strikable(before) if keys else ()
    return [quote for quote in shown if quote.key in keys]
