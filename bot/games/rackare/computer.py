"""Rackare's computer player, which favours the answers that have done well on its server."""

import math
import random
from collections.abc import Mapping

from bot.games.rackare.types import Verb
from bot.games.rackare.views import SeatView
from bot.games.types import Move, T

TEMPERATURE = 4
"""The difference in appeal that makes one card e times as likely to be played as another."""
CONFESSION_CHANCE = 0.3
"""The chance in each round that a hand with nothing but losers is confessed."""


def choose(view: SeatView, rng: random.Random) -> Move:
    appeal = dict(zip(view.hand, view.appeal, strict=True))
    if view.must_swap:
        return Move(Verb.SWAP, (min(view.hand, key=appeal.__getitem__).id,))
    if view.swap_reason:
        unmarked = [card.id for card in view.hand if card.id not in view.marked]
        return Move(Verb.MARK, (unmarked[0],)) if unmarked else Move(Verb.EXCHANGE, view.marked)
    if len(view.picks) == view.public.pick:
        return Move(Verb.PLAY, tuple(card.id for card in view.picks))
    if _is_stuck(view) and rng.random() < CONFESSION_CHANCE:
        return Move(Verb.CONFESS)
    free = {card: appeal[card] for card in view.hand if card not in view.picks}
    return Move(Verb.PICK, (pick_by_appeal(free, rng).id,))


def pick_by_appeal(appeal: Mapping[T, int], rng: random.Random) -> T:
    """One of these cards at random. The more appeal it has, the likelier it is."""
    [card] = rng.choices(list(appeal), [math.exp(each / TEMPERATURE) for each in appeal.values()])
    return card


def _is_stuck(view: SeatView) -> bool:
    """Whether only losers are left, as in any long game, and the board has no confession yet."""
    return max(view.appeal) < 0 and not (view.picks or view.public.confessions)
