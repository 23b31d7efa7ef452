"""The Easy computer player, which assigns a tenth of the card numbers to each slot."""

from bot.games.racko.types import SLOTS
from bot.games.racko.views import SeatView


def slot_for(view: SeatView, card: int, drawn: bool) -> int | None:
    """Return the card's `home` slot, or None if that slot's current card also belongs there."""
    slot = home(card, view.public.highest)
    return slot if home(view.rack[slot], view.public.highest) != slot else None


def home(card: int, highest: int) -> int:
    """Return the slot for `card` when the numbers are divided evenly among the slots."""
    return (card - 1) * SLOTS // highest
