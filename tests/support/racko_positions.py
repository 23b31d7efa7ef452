"""Positions for Rack-O's computer players."""

from dataclasses import replace

from bot.games.racko import match, turn, views
from bot.games.racko.computer import choose
from bot.games.racko.types import Options
from bot.games.types import Presence


def deal(seats=2, seed="seed", bonus=False):
    options = Options(bonus_racko=bonus, hands_played=1)
    return match.start(options, [Presence.COMPUTER] * seats, seed)


def on_turn(state):
    return views.private(state, state.hand.turn)


def played_by(level, state):
    """Every position of a hand among computers, which must end."""
    for _move in range(2000):
        if state.winners is not None:
            return
        yield state
        state = turn.apply(state, state.hand.turn, choose(on_turn(state), level))
    raise AssertionError("the hand did not end")


def position(rack, top, bonus=False):
    """Two seats. The first is on turn with this rack, and this card is the only discard."""
    state = deal(bonus=bonus)
    rest = tuple(card for card in range(40, 0, -1) if card not in {*rack, top})
    hand = replace(
        state.hand, racks=(rack, rest[:10]), draw_pile=rest[10:], discards=(top,), turn=0
    )
    return replace(state, hand=hand)
