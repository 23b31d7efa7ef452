"""The plain Rack-O player: each slot owns a tenth of the numbers."""

from bot.games.racko.types import SLOTS
from bot.games.racko.views import SeatView


def slot_for(view: SeatView, card: int, drawn: bool) -> int | None:
    """The card's home slot, if the card now there belongs elsewhere."""
    slot = home(card, view.public.highest)
    return slot if home(view.rack[slot], view.public.highest) != slot else None


def home(card: int, highest: int) -> int:
    return (card - 1) * SLOTS // highest
