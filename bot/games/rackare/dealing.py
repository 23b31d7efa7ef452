"""Dealing hands to those who sit down, with leavers' cards if the deck has too few others."""

from bot.decks.model import Deck
from bot.games.rackare.state import State
from bot.games.rackare.types import ANSWERS_A_HAND, FEWEST_PROMPTS, HAND_SIZE, Reason
from bot.games.types import IllegalMoveError, Presence


def shortage(deck: Deck, hands: int) -> Reason | None:
    if len(deck.prompts) < FEWEST_PROMPTS:
        return Reason.TOO_FEW_PROMPTS
    return Reason.TOO_FEW_ANSWERS if len(deck.answers) < ANSWERS_A_HAND * hands else None


def check_deck_size(deck: Deck, hands: int) -> None:
    if reason := shortage(deck, hands):
        raise IllegalMoveError(reason)


def fill_hands(state: State) -> State:
    """Deal everyone at the table up to seven cards."""
    seated = state.seats(Presence.HERE, Presence.AWAY, Presence.COMPUTER)
    short = [seat for seat in seated if len(state.players[seat].hand) < HAND_SIZE]
    if not short:
        return state
    if state.answers.playable < ANSWERS_A_HAND * len(seated):
        raise IllegalMoveError(Reason.TOO_FEW_ANSWERS)
    state = _make_room(state, len(seated))
    for seat in short:
        hand = state.players[seat].hand
        drawn, state = state.draw_answers(HAND_SIZE - len(hand))
        state = state.with_player(seat, hand=(*hand, *drawn))
    return state


def _make_room(state: State, seated: int) -> State:
    """Take back leavers' hands, in the order of their seats, until the deck can supply the rest."""
    for seat in state.seats(Presence.GONE):
        if _has_room(state, seated):
            return state
        state = _take_back(state, seat)
    if not _has_room(state, seated):
        raise IllegalMoveError(Reason.ANSWERS_ON_TABLE)
    return state


def _has_room(state: State, seated: int) -> bool:
    """Whether the deck has its ten answers a hand, and seven to spare for the largest trade."""
    kept = [len(state.players[seat].hand) for seat in state.seats(Presence.GONE)]
    for_hands = ANSWERS_A_HAND * (seated + kept.count(HAND_SIZE))
    for_a_trade = HAND_SIZE * (seated + 1) + sum(kept)
    return state.answers.playable >= max(for_hands, for_a_trade)


def _take_back(state: State, seat: int) -> State:
    """Return a leaver's hand to the deck, less any play that is on the table.

    That stays for the round: whoever was dealt one of its cards would know that a leaver played it.
    """
    player = state.players[seat]
    played = tuple(card for card in player.hand if card in player.pick_ids)
    return state.with_player(seat, hand=played, swap_reason=None, marked=())
