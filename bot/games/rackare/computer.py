"""Rackare's computer player, which prefers the answers that have done well on the server.

A card's *appeal* is its score from the server's earlier games. It is negative for a poor card.
"""

import math
import random
from collections.abc import Mapping

from bot.games.rackare.types import Verb
from bot.games.rackare.views import SeatView
from bot.games.types import Move, T

TEMPERATURE = 4
"""How randomly the computer picks cards. A higher value is more random.

A card whose score from earlier games is higher by this much is e times as likely to be played.
"""
CONFESSION_CHANCE = 0.3
"""The chance per round that a computer with only poor cards confesses: shows and swaps them.

A poor card has a negative score from the server's earlier games.
"""


def choose(view: SeatView, rng: random.Random) -> Move:
    appeal = dict(zip(view.hand, view.appeal, strict=True))
    if view.must_swap:
        return Move(Verb.SWAP, (min(view.hand, key=appeal.__getitem__).id,))
    if view.swap_reason:
        unmarked = [card.id for card in view.hand if card.id not in view.marked]
        return Move(Verb.MARK, (unmarked[0],)) if unmarked else Move(Verb.EXCHANGE, view.marked)
    if len(view.picks) == view.public.pick:
        return Move(Verb.PLAY, tuple(card.id for card in view.picks))
    if _should_consider_confessing(view) and rng.random() < CONFESSION_CHANCE:
        return Move(Verb.CONFESS)
    free = {card: appeal[card] for card in view.hand if card not in view.picks}
    return Move(Verb.PICK, (pick_by_appeal(free, rng).id,))


def pick_by_appeal(appeal: Mapping[T, int], rng: random.Random) -> T:
    """Return a random card, weighted so that a card with a higher appeal score is more likely."""
    [card] = rng.choices(list(appeal), [math.exp(each / TEMPERATURE) for each in appeal.values()])
    return card


def _should_consider_confessing(view: SeatView) -> bool:
    """True if the computer may confess (show cards and swap them), and all its cards score below 0.

    Such hands build up in any long game. The computer confesses only before it has picked a card,
    and only if nobody has confessed in this round.
    """
    return max(view.appeal) < 0 and not (view.picks or view.public.confessions)
