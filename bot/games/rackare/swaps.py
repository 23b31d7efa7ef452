"""Replacing cards without playing them: trading, confessing, and a prompt's Swap symbol.

These are rules K6, K7 and K11 in `docs/players/rackare.md`.
"""

from bot.games.rackare.state import ConfessionRecord, State
from bot.games.rackare.types import Phase, Reason, Receipt, SwapReason, Verb
from bot.games.types import IllegalMoveError, Move, Presence, StaleMoveError
from bot.randomness import seeded_random


def trade_or_confess(state: State, seat: int, move: Move) -> State:
    """Apply one move of a trade or a confession: start it, mark cards, exchange them or cancel."""
    player = state.players[seat]
    unmarked = set(player.hand) - set(player.marked)
    match move:
        case Move((Verb.TRADE | Verb.CONFESS) as verb, ()):
            _require_allowed(state, seat, SwapReason(verb))
            return state.with_player(seat, swap_reason=SwapReason(verb), marked=())
        case Move(Verb.MARK, (card,)) if player.swap_reason and card in unmarked:
            if player.laid and card in player.pick_ids:
                raise IllegalMoveError(Reason.CARD_IS_LAID)
            return state.with_player(seat, marked=(*player.marked, card))
        case Move(Verb.UNMARK, (card,)):
            return state.with_player(seat, marked=tuple(c for c in player.marked if c != card))
        case Move(Verb.EXCHANGE, cards) if player.swap_reason and cards and cards == player.marked:
            _require_allowed(state, seat, player.swap_reason)
            state = _pay(state, seat, player.swap_reason, cards).exchange(seat, cards)
            new = tuple(card for card in state.players[seat].hand if card not in player.hand)
            receipt = Receipt(state.round.number, player.swap_reason, new)
            return state.with_player(seat, swap_reason=None, marked=(), receipt=receipt)
        case Move(Verb.CANCEL, ()):
            return state.with_player(seat, swap_reason=None, marked=())
    raise StaleMoveError


def refusal(state: State, seat: int, swap_reason: SwapReason) -> Reason | None:
    """Return why a seat may not exchange cards now for `swap_reason`, or None if it may.

    A trade costs a point, and is refused once the game is won. A confession (admitting to not
    understanding the cards) is free, and is allowed once a round.
    """
    if swap_reason is SwapReason.CONFESS:
        has_confessed = any(confession.seat == seat for confession in state.round.confessions)
        return Reason.ALREADY_CONFESSED if has_confessed else None
    if state.winners:
        return Reason.ALREADY_WON
    return Reason.NO_POINT_TO_TRADE if state.players[seat].points < 1 else None


def _require_allowed(state: State, seat: int, swap_reason: SwapReason) -> None:
    if reason := refusal(state, seat, swap_reason):
        raise IllegalMoveError(reason)


def _pay(state: State, seat: int, swap_reason: SwapReason, cards: tuple[int, ...]) -> State:
    """Deduct a point for trading `cards`, or else record that the seat confessed them.

    To confess is to swap cards for free, by admitting publicly to not understanding them.
    """
    player = state.players[seat]
    if swap_reason is SwapReason.TRADE:
        return state.with_player(seat, points=player.points - 1)
    confession = ConfessionRecord(seat, cards, player.confessions + 1)
    state = state.with_round(confessions=(*state.round.confessions, confession))
    return state.with_player(seat, confessions=confession.count)


def awaited(state: State) -> tuple[int, ...]:
    at_table = state.seats(Presence.HERE, Presence.COMPUTER)
    return tuple(seat for seat in at_table if state.players[seat].must_swap)


def swap_one(state: State, seat: int, card: int) -> State:
    """K11: replace the card that a player chose, in a round whose prompt has the Swap symbol.

    That symbol makes every player replace one card before playing.
    """
    player = state.players[seat]
    if state.round.phase is not Phase.SWAP or not player.must_swap or card not in player.hand:
        raise StaleMoveError
    return state.exchange(seat, (card,)).with_player(seat, must_swap=False)


def swap_by_lot(state: State) -> State:
    """Replace a random card of each player who has not chosen one for the prompt's Swap symbol.

    Players who have left are skipped.
    """
    for seat, player in enumerate(state.players):
        if player.must_swap and player.presence is not Presence.GONE:
            rng = seeded_random(state.seed, "swap", state.round.number, seat)
            state = swap_one(state, seat, rng.choice(player.hand))
        state = state.with_player(seat, must_swap=False)
    return state
