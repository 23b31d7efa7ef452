"""Rack-O's views: what the table may see, and what one seat may see."""

from dataclasses import dataclass

from bot.games.racko.state import State
from bot.games.racko.types import HandResult, Held, Memory, Options, Rack, Turn, highest_card


@dataclass(frozen=True, slots=True)
class PublicView:
    options: Options
    hand: int
    turn: int
    discards: tuple[int, ...]
    log: tuple[Turn, ...]
    totals: tuple[int, ...]
    history: tuple[HandResult, ...]
    memory: Memory

    @property
    def seats(self) -> int:
        return len(self.totals)

    @property
    def highest(self) -> int:
        return highest_card(self.seats)


@dataclass(frozen=True, slots=True)
class SeatView:
    public: PublicView
    seat: int
    rack: Rack
    held: Held | None


def public(state: State) -> PublicView:
    hand = state.hand
    totals = tuple(player.total_points for player in state.players)
    return PublicView(
        state.options,
        hand.number,
        hand.turn,
        hand.discards,
        hand.log,
        totals,
        state.history,
        hand.memory,
    )


def private(state: State, seat: int) -> SeatView:
    hand = state.hand
    return SeatView(public(state), seat, hand.racks[seat], hand.held if seat == hand.turn else None)
