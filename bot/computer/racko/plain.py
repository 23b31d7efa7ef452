"""The plain Rack-O player: each slot owns a tenth of the numbers."""

from bot.rules.base import Move
from bot.rules.racko.terms import SLOTS, Rack, Verb, highest_card
from bot.rules.racko.views import SeatView


def choose(view: SeatView) -> Move:
    highest = highest_card(len(view.public.totals))
    if view.held is None:
        wanted = _slot_for(view.public.discards[-1], view.rack, highest) is not None
        return Move(Verb.TAKE if wanted else Verb.DRAW)
    card = view.held.card
    slot = _slot_for(card, view.rack, highest)
    return Move(Verb.DISCARD, (card,)) if slot is None else Move(Verb.SWAP, (card, view.rack[slot]))


def _home(card: int, highest: int) -> int:
    return (card - 1) * SLOTS // highest


def _slot_for(card: int, rack: Rack, highest: int) -> int | None:
    """The card's home slot, if the card now there belongs elsewhere."""
    home = _home(card, highest)
    return home if _home(rack[home], highest) != home else None
