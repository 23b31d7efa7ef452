"""Rack-O's computer players, by level."""

from bot.computer.racko import plain
from bot.rules.base import Move
from bot.rules.racko.terms import Level
from bot.rules.racko.views import SeatView


def choose(view: SeatView, level: Level) -> Move:
    return plain.choose(view)
