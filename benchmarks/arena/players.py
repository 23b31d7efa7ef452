"""The arena's players: the bot's three levels, and two simple baselines."""

from collections.abc import Callable
from functools import partial

from bot.games.racko.computer import choose, move_by, plain_player
from bot.games.racko.computer.reasons import swaps_needed
from bot.games.racko.types import SLOTS
from bot.games.racko.views import SeatView
from bot.games.types import Level, Move, put


def _chain(view: SeatView, card: int, drawn: bool) -> int | None:
    """The slot nearest the card's home in which it brings the rack a swap closer to Rack-O."""
    highest = view.public.highest
    now, home = swaps_needed(view.rack, highest), plain_player.home(card, highest)
    nearest = sorted(range(SLOTS), key=lambda slot: abs(slot - home))
    return next((s for s in nearest if swaps_needed(put(view.rack, s, card), highest) < now), None)


PLAYERS: dict[str, Callable[[SeatView], Move]] = {
    "bucket": partial(move_by, strategy=plain_player.slot_for),
    "chain": partial(move_by, strategy=_chain),
    **{level.value: partial(choose, level=level) for level in Level},
}
