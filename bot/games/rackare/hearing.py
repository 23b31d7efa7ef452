"""The cards that a change in the game has dealt or shown, for the server to remember."""

from collections.abc import Iterator

from bot.decks.model import Deck
from bot.games.decks import Heard
from bot.games.rackare.state import RoundRecord, State
from bot.games.rackare.types import Source

APPLAUSE_WORTH = 0.5
"""What all of a round's laughs and votes are worth together, where its win is worth 1."""


def heard(before: State | None, after: State, deck: Deck) -> Iterator[Heard]:
    """The deck's cards that have been dealt or shown since `before`, and how a result's did.

    A card counts as heard when it is dealt too. Otherwise those that nobody wants to play would
    stay fresh, and fill the hands of later games.
    """
    now = after.round
    then = before.round if before and before.round.number == now.number else None
    last = before.history[-1].number if before and before.history else 0
    for record in after.history:
        if record.number > last:
            yield from _credits(record)
    if now.prompt is not None and now.prompt != (then and then.prompt):
        yield Heard(deck.prompts[now.prompt].text)
    for seat in now.authors[then.read if then else 0 : now.read]:
        cards = after.players[seat].picks
        yield from (Heard(card.text) for card in cards if card.source is Source.DECK)
    for confession in now.confessions:
        if before and confession not in before.round.confessions:
            yield from (Heard(deck.answers[card]) for card in confession.cards)
    # By their place in the deck, since the order of the seats would tell who holds which.
    yield from (Heard(deck.answers[card]) for card in sorted(_held(after) - _held(before)))


def _held(state: State | None) -> set[int]:
    return {card for player in state.players for card in player.hand} if state else set()


def _credits(record: RoundRecord) -> Iterator[Heard]:
    """Each card with its play's share of the win and the applause, less an even share."""
    plays = [play for play in (*record.wins, *record.others) if play.cards]
    applause = sum(play.applause for play in plays) or 1
    wins = () if record.by_lot else record.wins
    shares = [(play in wins) + APPLAUSE_WORTH * play.applause / applause for play in plays]
    for play, share in zip(plays, shares, strict=True):
        credit = share - sum(shares) / len(plays)
        yield from (Heard(card.text, credit) for card in play.cards if card.source is Source.DECK)
