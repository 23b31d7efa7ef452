"""Playing a bout: each deal once from every seat, so that the luck of the cards cancels out."""

import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchmarks.arena.players import PLAYERS
from bot.games.racko import match, turn, views
from bot.games.racko.types import Options
from bot.games.types import Presence

STALLED_AFTER_ROUNDS = 200


@dataclass(frozen=True, slots=True)
class Bout:
    """One player against a table of rivals, for single hands or for matches to 500."""

    player: str
    rival: str
    seats: int = 2
    matches: bool = False
    bonus: bool = False


@dataclass(slots=True)
class Tally:
    """The player's results on one deal. Times are seconds of the thread's own CPU time."""

    won: float = 0
    """The share of the deal's games that it won. A stalled game or a tie is shared."""
    stalled: int = 0
    moves: int = 0
    thinking: float = 0
    slowest: float = 0


def play_deal(bout: Bout, seed: str) -> Tally:
    tally = Tally()
    for seat in range(bout.seats):
        winners = _play(bout, seed, seat, tally)
        tally.won += (seat in winners) / len(winners) / bout.seats
    return tally


def warm_up(bout: Bout) -> None:
    """Load numpy and the weights, so that no timed move pays for that."""
    _play(replace(bout, matches=False), "warm-up", 0, Tally())


def _play(bout: Bout, seed: str, mine: int, tally: Tally) -> Sequence[int]:
    options = Options(bonus_racko=bout.bonus, hands_played=None if bout.matches else 1)
    state = match.start(options, [Presence.COMPUTER] * bout.seats, seed)
    while state.winners is None:
        if state.hand.memory.turns >= STALLED_AFTER_ROUNDS * bout.seats:
            tally.stalled += 1
            return range(bout.seats)
        seat = state.hand.turn
        view = views.private(state, seat)
        began = time.thread_time()
        move = PLAYERS[bout.player if seat == mine else bout.rival](view)
        if seat == mine:
            took = time.thread_time() - began
            tally.moves += 1
            tally.thinking += took
            tally.slowest = max(tally.slowest, took)
        state = turn.apply(state, seat, move)
    return state.winners


def share_won(tallies: Sequence[Tally]) -> tuple[float, float]:
    """The mean share of games won, and half its 95% interval. A deal is one observation."""
    shares = [tally.won for tally in tallies]
    return statistics.fmean(shares), 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
