"""Helpers that derive facts from a seat's view, such as which cards may still be drawn."""

from bot.games.racko.scoring import is_racko
from bot.games.racko.types import SLOTS, Rack
from bot.games.racko.views import SeatView
from bot.games.types import put


def turns_each(view: SeatView) -> int:
    """Return this hand's total turns divided by the number of players, rounded down."""
    return view.public.memory.turns // view.public.seats


def unseen(view: SeatView, card: int) -> list[int]:
    """Return the cards that may be in the draw pile, as far as this player knows.

    `card` is the card that the player is deciding on, and is excluded.
    """
    memory = view.public.memory
    seen = {card, *view.rack, *view.public.discards}.union(*(seat.placed for seat in memory.seats))
    pool = memory.reshuffled or range(1, view.public.highest + 1)
    return [other for other in pool if other not in seen]


def winning_slots(rack: Rack, card: int) -> list[int]:
    """Return the slots in which `card` would make the whole rack ascend."""
    return [slot for slot in range(SLOTS) if is_racko(put(rack, slot, card))]
