"""Opening a round: its King, its prompt or its haiku, and whether it is the last."""

from dataclasses import replace

from bot.decks.model import Deck, Symbol, symbol_by_lot
from bot.games.rackare.pile import draw
from bot.games.rackare.state import Player, Round, State
from bot.games.rackare.types import HAND_SIZE, POEM_LINES, Haiku, Phase, Reason, Source
from bot.games.types import IllegalMoveError, Presence, StaleMoveError, after


def _symbol(state: State, deck: Deck, prompt: int) -> Symbol | None:
    """K11: the prompt's pro symbol, if it has one and the game is played with them."""
    if not state.variant.pro:
        return None
    if not state.symbols_by_lot:
        return deck.prompts[prompt].symbol
    return symbol_by_lot(state.seed, prompt)


def _unread_writing(player: Player, *, is_same_round: bool) -> tuple[str, ...]:
    written = tuple(card.text for card in player.picks if card.source is Source.WRITTEN)
    return written or (player.handed_back if is_same_round else ())


def _begin(state: State, round_: Round) -> State:
    """Reset every player for a new round. Cards still laid down go back to their hands."""
    swap = round_.phase is Phase.SWAP
    players = tuple(
        replace(
            player,
            # Less than a whole hand is the last of one that was taken back from a leaver.
            hand=player.hand if len(player.hand) == HAND_SIZE else (),
            picks=(),
            handed_back=_unread_writing(player, is_same_round=round_.number == state.round.number),
            laid=False,
            reactions=(),
            kept=(),
            must_swap=swap and player.presence is not Presence.GONE,
        )
        for player in state.players
    )
    # Confessions that are in no result yet move on to the new board.
    round_ = replace(round_, confessions=state.round.confessions)
    return replace(state, players=players, round=round_)


def open_round(state: State, deck: Deck, number: int, king: int) -> State:
    (prompt,), prompts = draw(state.prompts, 1)  # K3
    symbol = _symbol(state, deck, prompt)
    phase = Phase.SWAP if symbol is Symbol.SWAP else Phase.PLAY
    round_ = Round(number, king, prompt, deck.prompts[prompt].pick, phase, symbol)
    return _begin(replace(state, prompts=prompts), round_)


def open_next(state: State, deck: Deck) -> State:
    """K2: crown the next seat to the left, skipping computers and those who are not here."""
    order, king = state.crown_order, state.round.king
    heir = next((seat for seat in after(king, order) if seat in state.seats(Presence.HERE)), king)
    return open_round(state, deck, state.round.number + 1, heir)


def open_haiku(state: State, haiku: Haiku) -> State:
    number, king = state.round.number + 1, state.round.king
    round_ = Round(number, king, None, POEM_LINES, Phase.PLAY, haiku=haiku)
    return _begin(replace(state, haiku_called=False), round_)


def call_haiku(state: State) -> State:
    """K10: start a haiku that decides the game. A round that is being read is finished first."""
    if state.round.haiku or state.haiku_called or state.winners:
        raise IllegalMoveError(Reason.HAIKU_UNDER_WAY)
    if state.round.phase in {Phase.SWAP, Phase.PLAY}:
        return open_haiku(state, Haiku.CALLED)
    return replace(state, haiku_called=True)


def note_back(state: State, seat: int) -> State:
    """Note that a seat is playing again. If it is a King who went missing, they can break a tie."""
    is_missing_king = seat == state.round.king and state.round.kingless
    return state.with_round(king_is_back=True) if is_missing_king else state


def may_skip_prompt(state: State) -> bool:
    """Whether the prompt can still be skipped. Computers play at once, and so do not count."""
    round_ = state.round
    begun = any(each.laid for each in state.players if each.presence is not Presence.COMPUTER)
    writing = round_.phase in {Phase.SWAP, Phase.PLAY} and not round_.haiku
    return writing and not (begun or round_.prompt_skipped)


def skip_prompt(state: State, deck: Deck, seat: int) -> State:
    """Begin the round again with another prompt."""
    round_ = state.round
    if round_.haiku:
        raise StaleMoveError
    if seat != round_.king:
        raise IllegalMoveError(Reason.KING_ONLY)
    if round_.prompt_skipped:
        raise IllegalMoveError(Reason.ALREADY_SKIPPED)
    if not may_skip_prompt(state):
        raise IllegalMoveError(Reason.TOO_LATE_TO_SKIP)
    state = open_round(state, deck, round_.number, seat)
    return state.with_round(prompt_skipped=True, prompts_hidden=round_.prompts_hidden)


def last_number(state: State) -> int | None:
    """The round that the game ends with, if one is set and nobody reaches the target first."""
    limits = [state.variant.rounds, state.agreed_last]
    if state.variant.one_lap:
        here, order = state.seats(Presence.HERE), state.crown_order
        to_come = sum(seat in here for seat in order[order.index(state.round.king) + 1 :])
        is_finale = state.round.haiku is Haiku.FINALE  # It comes after the last round.
        limits.append(state.round.number + to_come - is_finale)
    return min(filter(None, limits), default=None)


def call_last(state: State) -> State:
    """Make this round the last, whoever joins."""
    round_ = state.round
    if state.winners:
        raise IllegalMoveError(Reason.ALREADY_WON)
    if round_.haiku or round_.number in {state.agreed_last, state.variant.rounds}:
        raise IllegalMoveError(Reason.ALREADY_LAST)
    return replace(state, agreed_last=round_.number)
