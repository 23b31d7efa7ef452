"""Dealing hands to players who join. If cards are short, those of players who left are reused."""

from bot.decks.model import Deck
from bot.games.rackare.state import State
from bot.games.rackare.types import ANSWERS_A_HAND, FEWEST_PROMPTS, HAND_SIZE, Reason
from bot.games.types import IllegalMoveError, Presence


def shortage(deck: Deck, hands: int) -> Reason | None:
    """Return `TOO_FEW_PROMPTS` or `TOO_FEW_ANSWERS` if the deck is too small for `hands` players.

    Return None if it is large enough.
    """
    if len(deck.prompts) < FEWEST_PROMPTS:
        return Reason.TOO_FEW_PROMPTS
    return Reason.TOO_FEW_ANSWERS if len(deck.answers) < ANSWERS_A_HAND * hands else None


def check_deck_size(deck: Deck, hands: int) -> None:
    if reason := shortage(deck, hands):
        raise IllegalMoveError(reason)


def fill_hands(state: State) -> State:
    """Deal cards until every player who has not left holds seven."""
    seated = state.seats(Presence.HERE, Presence.AWAY, Presence.COMPUTER)
    short = [seat for seat in seated if len(state.players[seat].hand) < HAND_SIZE]
    if not short:
        return state
    if state.answers.playable < ANSWERS_A_HAND * len(seated):
        raise IllegalMoveError(Reason.TOO_FEW_ANSWERS)
    state = _reclaim_hands(state, len(seated))
    for seat in short:
        hand = state.players[seat].hand
        drawn, state = state.draw_answers(HAND_SIZE - len(hand))
        state = state.with_player(seat, hand=(*hand, *drawn))
    return state


def _reclaim_hands(state: State, seated: int) -> State:
    """Return departed players' hands to the deck, until it has enough for `seated` players.

    Hands are taken in seat order. Raises `IllegalMoveError` if the cards are still too few.
    """
    for seat in state.seats(Presence.GONE):
        if _has_enough_answers(state, seated):
            return state
        state = _reclaim_hand(state, seat)
    if not _has_enough_answers(state, seated):
        raise IllegalMoveError(Reason.ANSWERS_ON_TABLE)
    return state


def _has_enough_answers(state: State, seated: int) -> bool:
    """True if there are enough answer cards for `seated` players, while leavers keep their hands.

    Each full hand needs ten. Seven must also be left undealt, so that a player can trade a hand.
    """
    kept = [len(state.players[seat].hand) for seat in state.seats(Presence.GONE)]
    for_hands = ANSWERS_A_HAND * (seated + kept.count(HAND_SIZE))
    for_a_trade = HAND_SIZE * (seated + 1) + sum(kept)
    return state.answers.playable >= max(for_hands, for_a_trade)


def _reclaim_hand(state: State, seat: int) -> State:
    """Return the hand of a player who left to the deck, except for cards played this round.

    Played cards stay out until the round ends. A player who was dealt one of them could otherwise
    tell who had played it.
    """
    player = state.players[seat]
    played = tuple(card for card in player.hand if card in player.pick_ids)
    return state.with_player(seat, hand=played, swap_reason=None, marked=())
