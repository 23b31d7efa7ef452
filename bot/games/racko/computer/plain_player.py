"""The Easy computer player, which assigns a tenth of the card numbers to each slot."""

from bot.games.racko.types import SLOTS
from bot.games.racko.views import SeatView


def slot_for(view: SeatView, card: int, drawn: bool) -> int | None:
    """Return the slot to put `card` in, which is the one for its tenth of the card numbers.

    Return None to pass the card up, if that slot already holds a card from the same tenth. `drawn`
    is ignored.
    """
    slot = home(card, view.public.highest)
    return slot if home(view.rack[slot], view.public.highest) != slot else None


def home(card: int, highest: int) -> int:
    """Return the slot (0 to 9) for `card`, giving each a tenth of the numbers up to `highest`."""
    return (card - 1) * SLOTS // highest
