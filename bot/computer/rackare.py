"""The Rackare player, who plays by lot and wins more often than is polite."""

import random

from bot.rules.base import Move
from bot.rules.rackare.terms import Verb
from bot.rules.rackare.views import SeatView


def choose(view: SeatView, lot: random.Random) -> Move:
    if view.must_swap:
        return Move(Verb.SWAP, (lot.choice(view.hand).id,))
    if len(view.picks) == view.public.pick:
        return Move(Verb.PLAY, tuple(card.id for card in view.picks))
    card = lot.choice([card for card in view.hand if card not in view.picks])
    return Move(Verb.PICK, (card.id,))
