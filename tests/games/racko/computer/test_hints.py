"""Each hint is legal, and its reason is true by an independent count."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise

from bot.games.racko import match, turn, views
from bot.games.racko.computer import choose
from bot.games.racko.computer.hints import Why, advise, swaps_needed
from bot.games.racko.types import Options, Verb
from bot.games.types import Level, Move, Presence
from tests.support.racko_positions import on_turn, position


@cache
def distance(rack, highest):
    """The fewest slots in which any finished rack differs from this one."""
    costs = [0] * (highest + 1)  # by the highest number allowed so far
    for card in rack:
        last, costs = costs, [99]
        for number in range(1, highest + 1):
            costs.append(min(costs[-1], last[number - 1] + (number != card)))
    return costs[-1]


def helps(rack, card, highest):
    swapped = (tuple(card if old == out else old for old in rack) for out in rack)
    return any(distance(new, highest) < distance(rack, highest) for new in swapped)


def longest(steps):
    return 1 + max(map(len, "".join("x" if step else " " for step in steps).split(" ")))


def in_order(rack):
    return max(count for count in range(1, 11) if list(rack[:count]) == sorted(rack[:count]))


def is_true(hint, view):
    rack, highest = view.rack, 20 + 10 * len(view.public.totals)
    new = tuple(hint.card if card == hint.out else card for card in rack)
    unseen = set(range(1, highest + 1)) - {*rack, *view.public.discards, hint.card}

    def helpers(of):
        return sum(helps(of, card, highest) for card in unseen)

    figures = hint.before, hint.after
    return {
        Why.WINS: lambda: list(new) == sorted(new),
        Why.CLOSER: lambda: (
            figures == (distance(rack, highest), distance(new, highest)) and figures[1] < figures[0]
        ),
        Why.RUN: lambda: (
            view.public.options.bonus_racko
            and hint.after == longest(b == a + 1 for a, b in pairwise(new)) >= 3
        ),
        Why.MORE_HELP: lambda: figures == (helpers(rack), helpers(new)) and figures[1] > figures[0],
        Why.IN_ORDER: lambda: (
            figures == (in_order(rack), in_order(new)) and figures[1] > figures[0]
        ),
        Why.NEARER: lambda: (
            (hint.after - 1) * 10 // highest == rack.index(hint.out)
            and abs(hint.card - hint.after) < abs(hint.out - hint.after)
        ),
        Why.NO_HELP: lambda: not helps(rack, hint.card, highest),
        Why.WORTH_A_DRAW: lambda: (
            helps(rack, hint.card, highest) and figures == (len(unseen), helpers(rack))
        ),
    }[hint.why]()


def positions():
    """Those of hands in which the players sometimes take a discard on a whim."""
    for seed in range(9):
        lot, options = random.Random(seed), Options(bonus_racko=seed % 2 == 0, hands_played=1)
        state = match.start(options, [Presence.HERE] * (2 + seed % 3), str(seed))
        while state.winners is None:
            view = views.private(state, state.hand.turn)
            yield state, view
            whim = view.held is None and lot.random() < 0.1
            move = Move(Verb.TAKE) if whim else choose(view, Level.EXPERT)
            state = turn.apply(state, view.seat, move)


def test_a_card_can_stay_only_with_room_for_the_cards_around_it():
    assert swaps_needed(tuple(range(1, 11)), 40) == 0
    assert swaps_needed((5, 40, 6, 39, 38, 37, 1, 2, 3, 4), 40) == 9


def test_every_hint_is_legal_and_true():
    given = Counter()
    for state, view in positions():
        hint = advise(view)
        given[hint.why] += 1
        args = {Verb.SWAP: (hint.card, hint.out), Verb.DISCARD: (hint.card,)}.get(hint.verb, ())
        assert turn.apply(state, view.seat, Move(hint.verb, args)) != state
        assert is_true(hint, view), (hint, view)
    assert set(given) >= set(Why) - {Why.RUN}


def test_under_bonus_a_longer_run_is_a_reason():
    view = on_turn(position((2, 6, 10, 14, 15, 20, 26, 3, 34, 13), top=16, bonus=True))
    hint = advise(view)
    assert hint.why is Why.RUN
    assert is_true(hint, view)
