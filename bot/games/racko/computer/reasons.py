"""Finding a reason for a recommended move, for hints and reviews.

The Expert computer's network cannot explain its moves. A reason is therefore chosen afterwards,
from a few facts that the player could check by counting the cards they can see.
"""

from bisect import bisect_right
from itertools import groupby

from bot.games.racko.computer import card_counting
from bot.games.racko.scoring import BONUS_POINTS, ascending, is_racko
from bot.games.racko.types import SLOTS, Hint, Rack, Verb, Why
from bot.games.racko.views import SeatView
from bot.games.types import put

Fact = tuple[Why, int, int]
"""A reason for a move, and two figures that support it, such as swaps needed before and after.

They become `Hint.before` and `Hint.after`. `Why` says what they count for each reason.
"""


def _spares(rack: Rack, highest: int) -> list[int | None]:
    """Return, for each card, its number minus its slot's number (from 1).

    A 7 in slot 3 gives 4: of the six lower numbers, the two earlier slots need only two. The entry
    is None if the card is too low or too high to be in that slot of a finished rack.
    """
    spares = (card - slot for slot, card in enumerate(rack, start=1))
    return [spare if 0 <= spare <= highest - SLOTS else None for spare in spares]


def swaps_needed(rack: Rack, highest: int) -> int:
    """Return the minimum number of swaps that could put the rack in order."""
    # Cards can stay if there is a free number for every slot between and around them. The cards
    # that stay are therefore the longest subsequence in which `spare` never decreases.
    tails: list[int] = []
    for spare in _spares(rack, highest):
        if spare is not None:
            at = bisect_right(tails, spare)
            tails[at : at + 1] = [spare]
    return SLOTS - len(tails)


def _lasting_run(rack: Rack, highest: int) -> int:
    """Return the length of the longest run of consecutive numbers that need not be replaced.

    Such a run leaves enough lower and higher numbers for the slots before and after it.
    """
    runs = (len(list(run)) for spare, run in groupby(_spares(rack, highest)) if spare is not None)
    return max(runs, default=0)


class Position:
    """A player's rack and the card that they may put in it, for building hints.

    It finds a simple reason to put the card in a given slot, or not to use it.
    """

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.highest = view.public.highest
        self.unseen = card_counting.unseen(view, view.card)

    def rack_with(self, slot: int | None) -> Rack:
        return self.view.rack if slot is None else put(self.view.rack, slot, self.view.card)

    def needed(self, rack: Rack) -> int:
        return swaps_needed(rack, self.highest)

    def closer_slots(self, rack: Rack, card: int) -> list[int]:
        """Return the slots in which `card` would reduce the number of swaps still needed."""
        needed = self.needed(rack)
        return [slot for slot in range(SLOTS) if self.needed(put(rack, slot, card)) < needed]

    def helpful(self, rack: Rack) -> int:
        """Return how many unseen cards would reduce the number of swaps that the rack needs."""
        return sum(bool(self.closer_slots(rack, card)) for card in self.unseen)

    def explain(self, slot: int | None, instead_of: int | None = None) -> Hint:
        """Return a hint to put the card in `slot`, with any reason to prefer that to `instead_of`.

        For both arguments, None means not using the card.
        """
        fact = self._advantage(self.rack_with(slot), self.rack_with(instead_of))
        if slot is None:
            fact = self._reason_to_pass() or fact
        elif instead_of is None:
            fact = fact or self._nearer(slot)
        view = self.view
        out = None if slot is None else view.rack[slot]
        return Hint(Verb(view.move_to(slot).verb), view.card, out, *(fact or (None, 0, 0)))

    def _advantage(self, new: Rack, old: Rack) -> Fact | None:
        """Return the most important way in which rack `new` is better than `old`, or None."""
        public = self.view.public
        if is_racko(new) and not is_racko(old):
            return Why.WINS, 0, 0
        if self.needed(new) < self.needed(old):
            return Why.CLOSER, self.needed(old), self.needed(new)
        if public.options.bonus_racko:
            before, after = (_lasting_run(rack, self.highest) for rack in (old, new))
            if after >= min(BONUS_POINTS) and after > before:
                return Why.RUN, before, after
        if self.needed(new) == self.needed(old):
            before, after = self.helpful(old), self.helpful(new)
            if after > before:
                return Why.MORE_HELP, before, after
        if ascending(new) > ascending(old) and not public.is_solitaire:
            return Why.IN_ORDER, ascending(old), ascending(new)
        return None

    def _nearer(self, slot: int) -> Fact | None:
        """Return `Why.NEARER` if the new card is near the slot's ideal number and the old is not.

        The ideal is the middle of the slot's tenth of the numbers. Otherwise return None.
        """
        middle = (2 * slot + 1) * self.highest // (2 * SLOTS)
        new, old = abs(self.view.card - middle), abs(self.view.rack[slot] - middle)
        return (Why.NEARER, 0, middle) if new <= self.highest // SLOTS < old else None

    def _reason_to_pass(self) -> Fact | None:
        view = self.view
        if not self.closer_slots(view.rack, view.card):
            return Why.NO_HELP, 0, 0
        helpful = self.helpful(view.rack)
        if not view.has_drawn and 2 * helpful >= len(self.unseen):
            return Why.WORTH_A_DRAW, len(self.unseen), helpful
        return None
