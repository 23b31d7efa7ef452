"""Keeping what the table has seen of a hand, for the computer players."""

from bot.games.racko.types import DRAWN, Memory, Tells, Turn
from bot.games.types import put

SPURNED_KEPT = 12


def remember(memory: Memory, turn: Turn, offered: int, reshuffled: tuple[int, ...]) -> Memory:
    """Add a turn that began with `offered` on the discard pile, and its reshuffle if any."""
    was = memory.tells[turn.seat]
    passed = () if turn.taken else (offered,)
    spurned = (*was.spurned, *passed, turn.discarded)[-SPURNED_KEPT:]
    if turn.slot is None:
        tells = Tells(was.placed, spurned, was.swaps, was.idle + 1)
    else:
        tells = Tells(put(was.placed, turn.slot, turn.taken or DRAWN), spurned, was.swaps + 1)
    return Memory(
        put(memory.tells, turn.seat, tells),
        memory.turns + 1,
        tuple(sorted(reshuffled)) or memory.reshuffled,
    )
