"""Rack-O's computer players: choosing a strategy for each level, and turning it into moves."""

from collections.abc import Callable

from bot.games.racko.computer import card_counting, plain_player
from bot.games.racko.views import SeatView
from bot.games.types import Level, Move

Strategy = Callable[[SeatView, int, bool], int | None]
"""A function `(view, card, drawn)` that returns the slot for the card, or None to pass it up.

`drawn` is True for a card from the draw pile, and False for the top discard.
"""

COUNTING_FROM_TURN = 24
"""After this many turns per player in a hand, the Expert level switches to the counting player.

The expert's network was trained on few hands of that length.
"""
PLAIN_FROM_TURN = 60
"""After this many turns per player in a hand, every level switches to the plain (Easy) player.

Plain players cannot all be stuck. Each slot waits for a card from its own tenth of the numbers, and
keeping every card of a tenth out of play takes more misplaced cards than there are slots waiting
for that tenth. Each misplaced card is itself in a waiting slot, so there are too few.
"""


def choose(view: SeatView, level: Level) -> Move:
    return move_by(view, strategy_for(view, level))


def move_by(view: SeatView, strategy: Strategy) -> Move:
    """Ask the strategy where the held card or top discard should go, and return the move for that.

    The strategy gets the same arguments before and after the top discard is taken, so a computer
    cannot loop between taking the card and putting it back.
    """
    return view.move_to(strategy(view, view.card, view.has_drawn))


def strategy_for(view: SeatView, level: Level) -> Strategy:
    played = card_counting.turns_each(view)
    if level is Level.EASY or played >= PLAIN_FROM_TURN:
        return plain_player.slot_for
    # Imported here, so that numpy is loaded only when a computer that needs it plays.
    from bot.games.racko.computer import counting_player, learned_player  # noqa: PLC0415

    if level is Level.EXPERT and played < COUNTING_FROM_TURN:
        return learned_player.slot_for
    return counting_player.slot_for
