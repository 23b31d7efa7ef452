"""Checking the words of a hint or a review against a count that uses none of the bot's."""

import re
from functools import cache


@cache
def distance(rack, highest):
    """The fewest slots in which any finished rack differs from this one."""
    costs = [0] * (highest + 1)  # by the highest number allowed so far
    for card in rack:
        last, costs = costs, [99]
        for number in range(1, highest + 1):
            costs.append(min(costs[-1], last[number - 1] + (number != card)))
    return costs[-1]


def swapped(rack, out, card):
    return tuple(card if old == out else old for old in rack)


def helps(rack, card, highest):
    now = distance(rack, highest)
    return any(distance(swapped(rack, out, card), highest) < now for out in rack)


def in_order(rack):
    return max(count for count in range(1, 11) if list(rack[:count]) == sorted(rack[:count]))


def bonus_run(rack, highest):
    """The longest run that has enough numbers below and above it for the other slots."""
    return max(
        (
            end - first
            for first in range(10)
            for end in range(first + 1, 11)
            if rack[first:end] == tuple(range(rack[first], rack[first] + end - first))
            and rack[first] - 1 >= first
            and highest - rack[end - 1] >= 10 - end
        ),
        default=0,
    )


class Watcher:
    """Knows which cards one seat could still draw, by watching the hand as that player would."""

    def __init__(self, state, seat):
        hand = state.hand
        self.seat, self.pile = seat, hand.draw_pile
        self.unseen = {*hand.draw_pile, *sum(hand.racks, ())} - set(hand.racks[seat])

    def watch(self, state):
        hand = state.hand
        if len(hand.draw_pile) > len(self.pile):
            self.unseen = set(hand.draw_pile)
        self.pile = hand.draw_pile
        self.unseen -= set(hand.discards)
        if hand.held and hand.turn == self.seat:
            self.unseen -= {hand.held.card}


def read_move(text, card):
    """A move's verb, and the card that it takes out of the rack. It must be about `card`."""
    for verb, pattern in {
        "take": rf"Take {card} and put it where (\d+) is",
        "swap": rf"Put {card} where (\d+) is",
        "discard": rf"Discard {card}()",
        "draw": r"Draw()",
        "cancel": r"Cancel and draw()",
    }.items():
        if found := re.fullmatch(pattern, text):
            return verb, int(found[1]) if found[1] else None
    raise AssertionError(f"no move: {text}")


def check_reason(text, *, rack, card, out, played_out, unseen, options, seats):
    """Assert that a reason is true, and return its pattern.

    It is for putting `card` where `out` is, and not where `played_out` is. None means nowhere.
    """
    highest = {1: 40, 2: 40, 3: 50, 4: 60}[seats]
    new, theirs = swapped(rack, out, card), swapped(rack, played_out, card)

    def far(of):
        return distance(of, highest)

    def helpers(of):
        return sum(helps(of, each, highest) for each in unseen)

    claims = {
        r"that wins the hand": lambda: far(new) == 0,
        r"you then need only (\d+) more swaps? to win, not (\d+)": lambda after, before: (
            far(new) == after < before == far(rack)
        ),
        r"you then need (\d+) more swaps? to win. After your move, you needed (\d+)": lambda a, b: (
            played_out and far(new) == a < b == far(theirs)
        ),
        r"it makes a run of (\d+), which earns a bonus if you win": lambda run: (
            options.bonus_racko and 3 <= run == bonus_run(new, highest) > bonus_run(rack, highest)
        ),
        r"you then have a run of (\d+), which earns a bonus if you win": lambda run: (
            options.bonus_racko and 3 <= run == bonus_run(new, highest) > bonus_run(theirs, highest)
        ),
        r"then (\d+) of the hidden cards would help you, not (\d+)": lambda b, a: (
            helpers(rack) == a < b == helpers(new)
        ),
        r"(\d+) of the hidden cards would then help. After your move, only (\d+) did": (
            lambda a, b: played_out and helpers(new) == a > b == helpers(theirs)
        ),
        r"your first (\d+) cards are then in order, and score if you lose": lambda count: (
            seats > 1 and in_order(new) == count > in_order(theirs)
        ),
        r"(\d+) fits there, as that place needs a number near (\d+)": lambda named, middle: (
            named == card
            and (middle - 1) * 10 // highest == rack.index(out)
            and abs(card - middle) <= highest // 10 < abs(out - middle)
        ),
        r"(\d+) does not bring you closer to winning": lambda named: (
            named == card and not helps(rack, card, highest)
        ),
        r"(\d+) would help, but so would (\d+) of the (\d+) hidden cards": lambda named, some, of: (
            (named, some, of) == (card, helpers(rack), len(unseen)) and helps(rack, card, highest)
        ),
    }
    if text.startswith(prefix := "Leave the rack as it is: "):
        assert out is None
        text = text.removeprefix(prefix)
    for pattern, holds in claims.items():
        if found := re.fullmatch(pattern, text[0].lower() + text[1:]):
            assert holds(*map(int, found.groups())), (text, rack, card, out, played_out, unseen)
            return pattern
    raise AssertionError(f"an unknown claim: {text}")
