"""Rack-O's computer players, by level."""

from collections.abc import Callable

from bot.games.racko.computer import card_counting, plain
from bot.games.racko.types import Verb
from bot.games.racko.views import SeatView
from bot.games.types import Level, Move

Strategy = Callable[[SeatView, int, bool], int | None]
"""Picks the slot for a card, given whether it was drawn. None means doing without the card."""

COUNTING_FROM_ROUND = 24
"""The learned player has met few hands that last longer."""
PLAIN_FROM_ROUND = 60
"""Choosy players can each wait for a card that another holds. Plain ones cannot."""


def choose(view: SeatView, level: Level) -> Move:
    return move_by(view, strategy_for(view, level))


def move_by(view: SeatView, strategy: Strategy) -> Move:
    """Turn a strategy's choice of slot into the seat's next move.

    It is asked the same about the top discard before and after taking it, so nothing loops.
    """
    if view.held is None:
        wanted = strategy(view, view.public.discards[-1], False) is not None
        return Move(Verb.TAKE if wanted else Verb.DRAW)
    card, drawn = view.held.card, view.held.drawn
    slot = strategy(view, card, drawn)
    if slot is not None:
        return Move(Verb.SWAP, (card, view.rack[slot]))
    return Move(Verb.DISCARD, (card,)) if drawn else Move(Verb.CANCEL)


def strategy_for(view: SeatView, level: Level) -> Strategy:
    played = card_counting.rounds(view)
    if level is Level.EASY or played >= PLAIN_FROM_ROUND:
        return plain.slot_for
    # Imported late, so that numpy is not loaded until somebody plays against it.
    from bot.games.racko.computer import counting, learned  # noqa: PLC0415

    if level is Level.EXPERT and played < COUNTING_FROM_ROUND:
        return learned.slot_for
    return counting.slot_for
