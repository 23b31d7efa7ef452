"""Rack-O's computer players: which strategy each level uses, and how it becomes a move."""

from collections.abc import Callable

from bot.games.racko.computer import card_counting, plain_player
from bot.games.racko.views import SeatView
from bot.games.types import Level, Move

Strategy = Callable[[SeatView, int, bool], int | None]
"""Picks the slot for a card, given whether it was drawn. None means doing without the card."""

COUNTING_FROM_ROUND = 24
"""The round in which the expert changes to counting, as it trained on few longer hands."""
PLAIN_FROM_ROUND = 60
"""The round in which all change to plain play, which cannot deadlock over one another's cards."""


def choose(view: SeatView, level: Level) -> Move:
    return move_by(view, strategy_for(view, level))


def move_by(view: SeatView, strategy: Strategy) -> Move:
    """Turn a strategy's choice of slot into the seat's next move.

    It is asked the same about the top discard before and after taking it, so nothing loops.
    """
    return view.move_to(strategy(view, view.card, view.has_drawn))


def strategy_for(view: SeatView, level: Level) -> Strategy:
    played = card_counting.rounds(view)
    if level is Level.EASY or played >= PLAIN_FROM_ROUND:
        return plain_player.slot_for
    # Imported late, so that numpy is not loaded until somebody plays against it.
    from bot.games.racko.computer import counting_player, learned_player  # noqa: PLC0415

    if level is Level.EXPERT and played < COUNTING_FROM_ROUND:
        return learned_player.slot_for
    return counting_player.slot_for
