"""Reviewing a hand: finding the turns that the Expert computer would have played differently.

Each decision is judged by what the player could see at the time. For example, the choice of a pile
is judged without knowing which card was then drawn.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.games.racko.computer import card_counting, strategy_for
from bot.games.racko.computer.reasons import Position
from bot.games.racko.types import Hint
from bot.games.racko.views import PlayedTurn, SeatView
from bot.games.types import Level

TURNS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Difference:
    """A player's decision that the Expert computer would have made differently."""

    turn: int
    """The number of the player's turn, counted from 1."""
    view: SeatView
    played: int | None
    """The slot in which the player put the card on offer: the drawn card, or the top discard.

    None if they discarded the drawn card, or drew instead of taking the top discard.
    """
    expert: int | None
    cost: float
    """How much the player's choice lowered the hand's expected result, compared with the Expert's.

    The Expert's neural network estimates both results. A higher cost is a worse mistake.
    """

    @property
    def missed_racko(self) -> bool:
        """True if the expert's choice would have won the hand at once and the player's did not.

        This is ranked apart from `cost`, because the network undervalues winning in solitaire.
        """
        winning = card_counting.winning_slots(self.view.rack, self.view.card)
        return self.expert in winning and self.played not in winning


@dataclass(frozen=True, slots=True)
class Review:
    differs: bool
    """True if the Expert computer would have played any turn differently."""
    shown: tuple[tuple[Difference, Hint], ...]
    """The player's worst mistakes, worst first, each with a hint that explains the better move.

    There is at most one per turn. A mistake that no hint can explain is left out.
    """


def review(turns: Iterable[PlayedTurn]) -> Review:
    found = [each for number, turn in enumerate(turns, 1) for each in _differences(number, turn)]
    shown: dict[int, tuple[Difference, Hint]] = {}
    for each in sorted(found, key=lambda each: (each.missed_racko, each.cost), reverse=True):
        is_wanted = len(shown) < TURNS_SHOWN and each.turn not in shown
        if is_wanted and (hint := Position(each.view).explain(each.expert, each.played)).why:
            shown[each.turn] = each, hint
    return Review(bool(found), tuple(shown.values()))


def _differences(number: int, turn: PlayedTurn) -> Iterable[Difference]:
    """Yield the decisions in one turn that the Expert computer would have made differently.

    Taking the top discard is one decision. Drawing is two: first the pile, and then the slot.
    """
    decisions: list[tuple[SeatView, int | None]] = [(turn.before, turn.slot)]
    if turn.holding.has_drawn:
        decisions = [(turn.before, None), (turn.holding, turn.slot)]
    for view, played in decisions:
        expert = strategy_for(view, Level.EXPERT)(view, view.card, view.has_drawn)
        if expert != played:
            yield Difference(number, view, played, expert, _cost(view, played, expert))


def _cost(view: SeatView, played: int | None, expert: int | None) -> float:
    from bot.games.racko.computer import learned_player as learned  # noqa: PLC0415 - loads numpy

    worth = learned.values(learned.weights_for(view), view, view.card, view.has_drawn)
    best, chosen = (worth[learned.KEEP if slot is None else slot] for slot in (expert, played))
    return float(best - chosen)
