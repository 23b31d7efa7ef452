"""Starting a round: choosing its King and its prompt or haiku, and finding the last round."""

from dataclasses import replace

from bot.decks.model import Deck, Symbol, symbol_by_lot
from bot.games.rackare.pile import draw
from bot.games.rackare.state import Player, Round, State
from bot.games.rackare.types import HAND_SIZE, POEM_LINES, Haiku, Phase, Reason, Source
from bot.games.types import IllegalMoveError, Presence, StaleMoveError, after


def _symbol(state: State, deck: Deck, prompt: int) -> Symbol | None:
    """Return the symbol that gives the prompt's round a special rule: Double, Swap or Penalty.

    None if it has none, or the `pro` option is off. See rule K11 in docs/players/rackare.md.
    """
    if not state.variant.pro:
        return None
    if not state.symbols_by_lot:
        return deck.prompts[prompt].symbol
    return symbol_by_lot(state.seed, prompt)


def _unread_writing(player: Player, *, is_same_round: bool) -> tuple[str, ...]:
    written = tuple(card.text for card in player.picks if card.source is Source.WRITTEN)
    return written or (player.handed_back if is_same_round else ())


def _begin(state: State, round_: Round) -> State:
    """Make `round_` the current round, and reset every player's picks and votes.

    Cards that were played but never scored stay in their owners' hands.
    """
    swap = round_.phase is Phase.SWAP
    players = tuple(
        replace(
            player,
            # A partial hand is the played cards of someone who left. Release them now.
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
    # Confessions that no result has shown yet carry over to the new round.
    round_ = replace(round_, confessions=state.round.confessions)
    return replace(state, players=players, round=round_)


def open_round(state: State, deck: Deck, number: int, king: int) -> State:
    (prompt,), prompts = draw(state.prompts, 1)  # K3
    symbol = _symbol(state, deck, prompt)
    phase = Phase.SWAP if symbol is Symbol.SWAP else Phase.PLAY
    round_ = Round(number, king, prompt, deck.prompts[prompt].pick, phase, symbol)
    return _begin(replace(state, prompts=prompts), round_)


def open_next(state: State, deck: Deck) -> State:
    """Start the next round, and pass the role of King to the next person who is present.

    If nobody is present, the King stays. See rule K2 in docs/players/rackare.md.
    """
    order, king = state.crown_order, state.round.king
    next_king = next(
        (seat for seat in after(king, order) if seat in state.seats(Presence.HERE)), king
    )
    return open_round(state, deck, state.round.number + 1, next_king)


def open_haiku(state: State, haiku: Haiku) -> State:
    number, king = state.round.number + 1, state.round.king
    round_ = Round(number, king, None, POEM_LINES, Phase.PLAY, haiku=haiku)
    return _begin(replace(state, haiku_called=False), round_)


def call_haiku(state: State) -> State:
    """Start the round of poems that decides the game (rule K10 in docs/players/rackare.md).

    If the current round's answers are already in, it starts after that round instead.
    """
    if state.round.haiku or state.haiku_called or state.winners:
        raise IllegalMoveError(Reason.HAIKU_UNDER_WAY)
    if state.round.phase in {Phase.SWAP, Phase.PLAY}:
        return open_haiku(state, Haiku.CALLED)
    return replace(state, haiku_called=True)


def note_back(state: State, seat: int) -> State:
    """Record that this seat's player has returned, if they are the King and the round lost them.

    They may then break a tied vote. For any other seat, the state is unchanged.
    """
    is_missing_king = seat == state.round.king and state.round.kingless
    return state.with_round(king_is_back=True) if is_missing_king else state


def may_skip_prompt(state: State) -> bool:
    """True if the King can still skip the prompt: once per round, and before any person plays.

    Computers' plays are ignored, because computers play immediately.
    """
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
    """Return the number of the game's last round, or None if only the points target ends it."""
    limits = [state.variant.rounds, state.agreed_last]
    if state.variant.one_lap:
        here, order = state.seats(Presence.HERE), state.crown_order
        to_come = sum(seat in here for seat in order[order.index(state.round.king) + 1 :])
        last = state.round.number + to_come
        # A finale haiku comes after the last round, and so does not count as a round.
        limits.append(last - 1 if state.round.haiku is Haiku.FINALE else last)
    return min(filter(None, limits), default=None)


def call_last(state: State) -> State:
    """Make the game end after the current round, even if more players join during it."""
    round_ = state.round
    if state.winners:
        raise IllegalMoveError(Reason.ALREADY_WON)
    if round_.haiku or round_.number in {state.agreed_last, state.variant.rounds}:
        raise IllegalMoveError(Reason.ALREADY_LAST)
    return replace(state, agreed_last=round_.number)
