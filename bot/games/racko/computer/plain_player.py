"""The plain player (Easy), which gives each slot a tenth of the numbers."""

from bot.games.racko.types import SLOTS
from bot.games.racko.views import SeatView


def slot_for(view: SeatView, card: int, drawn: bool) -> int | None:
    """The card's home slot, if the card now there belongs elsewhere."""
    slot = home(card, view.public.highest)
    return slot if home(view.rack[slot], view.public.highest) != slot else None


def home(card: int, highest: int) -> int:
    """The slot whose tenth of the numbers the card is in."""
    return (card - 1) * SLOTS // highest
