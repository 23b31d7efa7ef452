"""Hints: the expert's move, with a reason that can be checked against the rack.

The expert cannot say why it moves. So the reason is found afterwards, among a few facts that are
counted from the position. A move that none of them supports gives way to one that they do.
"""

from bisect import bisect_right
from dataclasses import dataclass
from enum import Enum, auto

from bot.games.racko.computer import strategy_for
from bot.games.racko.scoring import BONUS_POINTS, ascending, is_racko, longest_run
from bot.games.racko.types import SLOTS, Rack, Verb
from bot.games.racko.views import SeatView
from bot.games.types import Level, put


class Why(Enum):
    """The reason for a hint. Beside each is what the hint's `before` and `after` count."""

    WINS = auto()
    CLOSER = auto()  # the fewest swaps that could finish the rack
    RUN = auto()  # the longest run
    MORE_HELP = auto()  # the unseen cards that would bring the rack a swap closer
    IN_ORDER = auto()  # the cards that ascend from slot 1
    NEARER = auto()  # `after` is the middle of the slot's tenth of the numbers
    NO_HELP = auto()
    WORTH_A_DRAW = auto()  # `after` of the `before` unseen cards would help


@dataclass(frozen=True, slots=True)
class Hint:
    verb: Verb
    card: int
    """The card in hand, or else the top discard."""
    out: int | None
    """The card that it should replace."""
    why: Why
    before: int = 0
    after: int = 0


def swaps_needed(rack: Rack, highest: int) -> int:
    """The fewest swaps that could put the rack in order."""
    # Cards can stay if there is a free number for every slot between and around them, so
    # those that stay are the longest subsequence in which `spare` never falls.
    tails: list[int] = []
    for slot, card in enumerate(rack, start=1):
        if 0 <= (spare := card - slot) <= highest - SLOTS:
            at = bisect_right(tails, spare)
            tails[at : at + 1] = [spare]
    return SLOTS - len(tails)


class _Position:
    """A seat's rack and the card to decide on, and the hints that they support."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.highest = view.public.highest
        self.card = view.held.card if view.held else view.public.discards[-1]
        seen = {*view.rack, *view.public.discards, self.card}
        self.unseen = [card for card in range(1, self.highest + 1) if card not in seen]

    def needed(self, rack: Rack) -> int:
        return swaps_needed(rack, self.highest)

    def closer_slots(self, rack: Rack, card: int) -> list[int]:
        needed = self.needed(rack)
        return [slot for slot in range(SLOTS) if self.needed(put(rack, slot, card)) < needed]

    def helpful(self, rack: Rack) -> int:
        """How many unseen cards would bring the rack a swap closer to Rack-O."""
        return sum(bool(self.closer_slots(rack, card)) for card in self.unseen)

    def hint_to_swap(self, slot: int) -> Hint | None:
        rack, verb = self.view.rack, Verb.SWAP if self.view.held else Verb.TAKE
        new = put(rack, slot, self.card)

        def hint(why: Why, before: int = 0, after: int = 0) -> Hint:
            return Hint(verb, self.card, rack[slot], why, before, after)

        if is_racko(new):
            return hint(Why.WINS)
        if self.needed(new) < self.needed(rack):
            return hint(Why.CLOSER, self.needed(rack), self.needed(new))
        pays = self.view.public.options.bonus_racko and longest_run(new) >= min(BONUS_POINTS)
        if pays and longest_run(new) > longest_run(rack):
            return hint(Why.RUN, longest_run(rack), longest_run(new))
        if self.needed(new) == self.needed(rack) and self.helpful(new) > self.helpful(rack):
            return hint(Why.MORE_HELP, self.helpful(rack), self.helpful(new))
        if ascending(new) > ascending(rack):
            return hint(Why.IN_ORDER, ascending(rack), ascending(new))
        middle = (2 * slot + 1) * self.highest // (2 * SLOTS)
        if abs(self.card - middle) < abs(rack[slot] - middle):
            return hint(Why.NEARER, after=middle)
        return None

    def hint_to_pass(self) -> Hint | None:
        rack, held = self.view.rack, self.view.held
        verb = Verb.DRAW if held is None else Verb.DISCARD if held.drawn else Verb.CANCEL
        if not self.closer_slots(rack, self.card):
            return Hint(verb, self.card, None, Why.NO_HELP)
        helpful = self.helpful(rack)
        if verb is not Verb.DISCARD and 2 * helpful >= len(self.unseen):
            return Hint(verb, self.card, None, Why.WORTH_A_DRAW, len(self.unseen), helpful)
        return None

    def fallback(self) -> Hint:
        """The hint for when no reason supports the expert's move."""
        rack = self.view.rack
        slots = self.closer_slots(rack, self.card)
        best = max(slots, key=lambda slot: self.helpful(put(rack, slot, self.card)), default=None)
        hint = self.hint_to_pass() if best is None else self.hint_to_swap(best)
        assert hint is not None
        return hint


def advise(view: SeatView) -> Hint:
    position, expert = _Position(view), strategy_for(view, Level.EXPERT)
    slot = expert(view, position.card, view.held is not None and view.held.drawn)
    hint = position.hint_to_pass() if slot is None else position.hint_to_swap(slot)
    return hint or position.fallback()
