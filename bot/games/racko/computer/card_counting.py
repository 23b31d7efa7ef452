"""Card counting, and what else a seat can work out from its view."""

from bot.games.racko.scoring import is_racko
from bot.games.racko.types import SLOTS, Rack
from bot.games.racko.views import SeatView
from bot.games.types import put


def rounds(view: SeatView) -> int:
    """How many times play has gone round the table in this hand."""
    return view.public.memory.turns // view.public.seats


def unseen(view: SeatView, card: int) -> list[int]:
    """The cards that may be in the draw pile, for a player who is looking at `card`."""
    memory = view.public.memory
    seen = {card, *view.rack, *view.public.discards}.union(*(seat.placed for seat in memory.seats))
    pool = memory.reshuffled or range(1, view.public.highest + 1)
    return [other for other in pool if other not in seen]


def winning_slots(rack: Rack, card: int) -> list[int]:
    """The slots in which the card would put the rack in order."""
    return [slot for slot in range(SLOTS) if is_racko(put(rack, slot, card))]
