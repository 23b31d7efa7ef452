"""Who can be entered: the bot's three levels, and two yardsticks."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from bot.games.racko.computer import choose, plain
from bot.games.racko.computer.card_counting import highest
from bot.games.racko.computer.moves import move
from bot.games.racko.types import SLOTS, Rack
from bot.games.racko.views import SeatView
from bot.games.types import Level, Move, put


def chain_length(rack: Rack, top: int) -> int:
    """The most cards that could stay where they are in a finished rack."""
    tails: list[int] = []
    for slot, card in enumerate(rack, start=1):
        if 0 <= (spare := card - slot) <= top - SLOTS:
            at = bisect_right(tails, spare)
            tails[at : at + 1] = [spare]
    return len(tails)


def _chain(view: SeatView, card: int, drawn: bool) -> int | None:
    """The slot nearest the card's home in which it lengthens the chain."""
    top = highest(view)
    now, home = chain_length(view.rack, top), plain.home(card, top)
    nearest = sorted(range(SLOTS), key=lambda slot: abs(slot - home))
    return next((s for s in nearest if chain_length(put(view.rack, s, card), top) > now), None)


PLAYERS: dict[str, Callable[[SeatView], Move]] = {
    "bucket": partial(move, engine=plain.slot_for),
    "chain": partial(move, engine=_chain),
    **{level.value: partial(choose, level=level) for level in Level},
}
