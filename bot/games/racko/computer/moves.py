"""From an engine's opinion of one card to a legal move."""

from collections.abc import Callable

from bot.games.racko.types import Verb
from bot.games.racko.views import SeatView
from bot.games.types import Move

Engine = Callable[[SeatView, int, bool], int | None]
"""Given a card and whether it was drawn: the slot to put it in, or None to do without it."""


def move(view: SeatView, engine: Engine) -> Move:
    """The top discard gets the same opinion before and after it is taken, so nothing loops."""
    if view.held is None:
        wanted = engine(view, view.public.discards[-1], False) is not None
        return Move(Verb.TAKE if wanted else Verb.DRAW)
    card, drawn = view.held.card, view.held.drawn
    slot = engine(view, card, drawn)
    if slot is not None:
        return Move(Verb.SWAP, (card, view.rack[slot]))
    return Move(Verb.DISCARD, (card,)) if drawn else Move(Verb.CANCEL)
