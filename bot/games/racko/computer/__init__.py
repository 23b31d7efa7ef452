"""Rack-O's computer players, by level."""

from bot.games.racko.computer import plain
from bot.games.racko.computer.card_counting import rounds
from bot.games.racko.computer.moves import Engine, move
from bot.games.racko.views import SeatView
from bot.games.types import Level, Move

COUNTING_FROM_ROUND = 24
"""The learned player has met few hands that last longer."""
PLAIN_FROM_ROUND = 60
"""Choosy players can each wait for a card that another holds. Plain ones cannot."""


def choose(view: SeatView, level: Level) -> Move:
    return move(view, _engine(level, rounds(view)))


def _engine(level: Level, played: int) -> Engine:
    if level is Level.EASY or played >= PLAIN_FROM_ROUND:
        return plain.slot_for
    # Imported late, so that numpy is not loaded until somebody plays against it.
    from bot.games.racko.computer import counting, learned  # noqa: PLC0415

    if level is Level.EXPERT and played < COUNTING_FROM_ROUND:
        return learned.slot_for
    return counting.slot_for
