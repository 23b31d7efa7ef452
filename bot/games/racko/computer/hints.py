"""Hints: the expert's move if a reason supports it, and otherwise a move that one does support."""

from bot.games.racko.computer import strategy_for
from bot.games.racko.computer.reasons import Position
from bot.games.racko.types import Hint
from bot.games.racko.views import SeatView
from bot.games.types import Level


def advise(view: SeatView) -> Hint:
    position, expert = Position(view), strategy_for(view, Level.EXPERT)
    return position.explain(expert(view, view.card, view.has_drawn)) or _by_counting(position)


def _by_counting(position: Position) -> Hint:
    """The swap that brings the rack closer and leaves the most cards that help, or else a pass."""
    slots = position.closer_slots(position.view.rack, position.view.card)
    best = max(slots, key=lambda slot: position.helpful(position.rack_with(slot)), default=None)
    hint = position.explain(best)
    assert hint is not None
    return hint
