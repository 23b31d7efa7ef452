"""A review: the turns of a hand in which the expert would have played otherwise.

Each decision is judged from the view that the player had as they made it. The choice of a pile is
so judged without the card that was then drawn.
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
    """A decision that the expert would have made otherwise."""

    turn: int
    """Which of the player's turns it was in, counted from 1."""
    view: SeatView
    played: int | None
    """The slot in which the player put the view's card, or None if they did without it."""
    expert: int | None
    cost: float
    """How much less the expert thinks of the player's choice than of its own."""

    @property
    def missed_racko(self) -> bool:
        """Whether only the expert would have gone out. The network underrates that in solitaire."""
        winning = card_counting.winning_slots(self.view.rack, self.view.card)
        return self.expert in winning and self.played not in winning


@dataclass(frozen=True, slots=True)
class Review:
    differs: bool
    """Whether the expert would have played any turn otherwise."""
    shown: tuple[tuple[Difference, Hint], ...]
    """The costliest that have a reason, each from another turn."""


def review(turns: Iterable[PlayedTurn]) -> Review:
    found = [each for number, turn in enumerate(turns, 1) for each in _differences(number, turn)]
    shown: dict[int, tuple[Difference, Hint]] = {}
    for each in sorted(found, key=lambda each: (each.missed_racko, each.cost), reverse=True):
        is_wanted = len(shown) < TURNS_SHOWN and each.turn not in shown
        if is_wanted and (hint := Position(each.view).explain(each.expert, each.played)).why:
            shown[each.turn] = each, hint
    return Review(bool(found), tuple(shown.values()))


def _differences(number: int, turn: PlayedTurn) -> Iterable[Difference]:
    """Taking the discard for a slot is one decision. A draw is two: the pile, and then the slot."""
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
