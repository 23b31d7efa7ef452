"""Hints for a player. A hint is the Expert computer's move, so a review always agrees with it."""

from bot.games.racko.computer import strategy_for
from bot.games.racko.computer.reasons import Position
from bot.games.racko.types import Hint
from bot.games.racko.views import SeatView
from bot.games.types import Level


def advise(view: SeatView) -> Hint:
    expert = strategy_for(view, Level.EXPERT)
    return Position(view).explain(expert(view, view.card, view.has_drawn))
