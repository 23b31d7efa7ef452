"""A rack written in the bot's own emoji: a line of bars above a line of numbers."""

from collections.abc import Iterable

from bot.drawing.base import Drawing
from bot.games.racko.scoring import ascending
from bot.games.racko.types import SEATS, SLOTS, Options, Rack, highest_card
from bot.ui.layout import Text
from cogs.game_ui.table_view import TableView
from cogs.racko.board import rack_line
from cogs.racko.drawing.tiles import Bar, Number


def _name(stem: object, *, in_order: bool) -> str:
    """An emoji's name. A screen reader says it, so a card's has no word to translate."""
    return f"{stem}_ok" if in_order else f"{stem}_"


EMOJI: dict[str, Drawing] = {
    _name(stem, in_order=in_order): tile
    for in_order in (False, True)
    for stem, tile in (
        *((card, Number(card, in_order)) for card in range(1, highest_card(SEATS[-1]) + 1)),
        *((f"bar{height}", Bar(height, in_order)) for height in range(1, SLOTS + 1)),
    )
}


def rack(table: TableView[Options], cards: Rack, highest: int) -> Text:
    """The rack, with a line where its order breaks. A bar is as high as the slot that suits it."""
    if not table.emoji:
        return Text(rack_line(cards))
    count = ascending(cards)

    def line(stems: Iterable[object]) -> str:
        tiles = [table.emoji[_name(stem, in_order=at < count)] for at, stem in enumerate(stems)]
        parts = ("\N{THIN SPACE}".join(part) for part in (tiles[:count], tiles[count:]) if part)
        return " │ ".join(parts)

    bars = (f"bar{(card - 1) * SLOTS // highest + 1}" for card in cards)
    return Text(f"{line(bars)}\n{line(cards)}", without_emoji=rack_line(cards))
