"""Rack-O's views: the parts of the state that everyone may see, and that one seat may see."""

from dataclasses import dataclass

from bot.games.racko.state import State
from bot.games.racko.types import (
    HandResult,
    Held,
    Hint,
    Memory,
    Options,
    Rack,
    Turn,
    Verb,
    highest_card,
)
from bot.games.types import Move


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
    def is_solitaire(self) -> bool:
        return self.seats == 1

    @property
    def highest(self) -> int:
        return highest_card(self.seats)


@dataclass(frozen=True, slots=True)
class SeatView:
    public: PublicView
    seat: int
    rack: Rack
    held: Held | None = None
    hint: Hint | None = None

    @property
    def card(self) -> int:
        """The card that the player picked up this turn, or the top discard if they hold none."""
        return self.held.card if self.held else self.public.discards[-1]

    @property
    def has_drawn(self) -> bool:
        return self.held is not None and self.held.drawn

    def move_to(self, slot: int | None) -> Move:
        """Return the move that puts `self.card` in `slot`, or declines the card if `slot` is None.

        With no card held yet, that is taking the top discard, or drawing to decline it. A held card
        is declined by discarding it, or by putting it back if it came from the discards.
        """
        if self.held is None:
            return Move(Verb.DRAW if slot is None else Verb.TAKE)
        if slot is not None:
            return Move(Verb.SWAP, (self.card, self.rack[slot]))
        return Move(Verb.DISCARD, (self.card,)) if self.has_drawn else Move(Verb.CANCEL)


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    """A past turn, with its player's views before choosing a pile and after picking up a card."""

    before: SeatView
    holding: SeatView
    slot: int | None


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
    if seat != hand.turn:
        return SeatView(public(state), seat, hand.racks[seat])
    return SeatView(public(state), seat, hand.racks[seat], hand.held, hand.hint)
