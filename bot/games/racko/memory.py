"""Keeping what the table has seen of a hand, for the computer players."""

from bot.games.racko.types import DRAWN, Memory, SeatHistory, Turn
from bot.games.types import put

PASSED_OVER_KEPT = 12


def remember(memory: Memory, turn: Turn, offered: int, reshuffled: tuple[int, ...]) -> Memory:
    """Add a turn that began with `offered` on the discard pile, and its reshuffle if any."""
    was = memory.seats[turn.seat]
    passed = () if turn.taken else (offered,)
    passed_over = (*was.passed_over, *passed, turn.discarded)[-PASSED_OVER_KEPT:]
    if turn.slot is None:
        history = SeatHistory(was.placed, passed_over, was.swaps, was.idle + 1)
    else:
        history = SeatHistory(
            put(was.placed, turn.slot, turn.taken or DRAWN), passed_over, was.swaps + 1
        )
    return Memory(
        put(memory.seats, turn.seat, history),
        memory.turns + 1,
        tuple(sorted(reshuffled)) or memory.reshuffled,
    )
