"""R4: a turn, in which a card is drawn or taken, and then swapped in or discarded."""

from dataclasses import replace

from bot.games.racko.match import call_racko
from bot.games.racko.state import Hand, State
from bot.games.racko.types import (
    CHOICES_KEPT,
    DRAWN,
    NO_CARD,
    PASSED_OVER_KEPT,
    Choice,
    Held,
    Hint,
    Memory,
    Reason,
    Transcript,
    Turn,
    Verb,
)
from bot.games.types import IllegalMoveError, Move, Presence, StaleMoveError, put
from bot.randomness import seeded_random

TURNS_LOGGED = 4


def apply(state: State, seat: int, move: Move) -> State:
    hand, held = state.hand, state.hand.held
    if state.winners is not None:
        raise StaleMoveError
    if seat != hand.turn:
        raise IllegalMoveError(Reason.NOT_YOUR_TURN)

    match move, held:
        case Move(Verb.DRAW, ()), None:
            return replace(state, hand=_draw(hand))
        case Move(Verb.TAKE, ()), None:
            return replace(state, hand=replace(hand, held=Held(hand.discards[-1], drawn=False)))
        case Move(Verb.CANCEL, ()), Held(drawn=False):
            return replace(state, hand=replace(hand, held=None))
        case Move(Verb.SWAP, (card, out)), Held(mine) if card == mine and out in hand.racks[seat]:
            return _end_turn(state, slot=hand.racks[seat].index(out))
        case Move(Verb.SWAP, (card, _)), None if card == NO_CARD:
            raise IllegalMoveError(Reason.NO_CARD_HELD)
        case Move(Verb.DISCARD, (card,)), Held(mine, drawn) if card == mine:
            if not drawn:
                raise IllegalMoveError(Reason.MUST_SWAP)
            return _end_turn(state, slot=None)
    raise StaleMoveError


def timeout(state: State) -> State:
    """Draw and discard for a player who ran out of time. If they had drawn, discard that card."""
    held = state.hand.held
    hand = state.hand if held and held.drawn else _draw(state.hand)
    return _end_turn(replace(state, hand=hand), slot=None)


def with_hint(state: State, hint: Hint) -> State:
    """Store a hint for the current player. It is shown until their turn ends."""
    return replace(state, hand=replace(state.hand, hint=hint))


def _draw(hand: Hand) -> Hand:
    held = Held(hand.draw_pile[-1], drawn=True)
    return replace(hand, draw_pile=hand.draw_pile[:-1], held=held)


def _end_turn(state: State, slot: int | None) -> State:
    """Put the held card in `slot`, or discard it if `slot` is None, and pass the turn on."""
    hand, seat, held = state.hand, state.hand.turn, state.hand.held
    assert held is not None
    racks, discarded = hand.racks, held.card
    if slot is not None:
        discarded = racks[seat][slot]
        racks = put(racks, seat, put(racks[seat], slot, held.card))

    draw_pile = hand.draw_pile
    beneath = hand.discards if held.drawn else hand.discards[:-1]
    reshuffled = () if draw_pile else beneath
    if not draw_pile:
        rng = seeded_random(state.seed, "refill", state.step)
        draw_pile = tuple(rng.sample(beneath, len(beneath)))
        beneath = ()

    stand_in = state.players[seat].presence is Presence.GONE
    seen = Turn(seat, None if held.drawn else held.card, slot, discarded, stand_in)
    hand = replace(
        hand,
        racks=racks,
        draw_pile=draw_pile,
        discards=(*beneath, discarded),
        turn=(seat + 1) % len(racks),
        held=None,
        hint=None,
        transcript=hand.transcript and _transcribe(hand.transcript, Choice(held.drawn, slot)),
        log=(*hand.log, seen)[-TURNS_LOGGED:],
        memory=_remember(hand.memory, seen, hand.discards[-1], reshuffled),
    )
    return call_racko(replace(state, hand=hand, step=state.step + 1))


def _transcribe(transcript: Transcript, choice: Choice) -> Transcript:
    return replace(transcript, choices=(*transcript.choices, choice)[:CHOICES_KEPT])


def _remember(memory: Memory, turn: Turn, offered: int, reshuffled: tuple[int, ...]) -> Memory:
    """Return the computers' record of public play, with `turn` added.

    `offered` was the top discard when the turn began. `reshuffled` has the discards that became the
    new draw pile in this turn, and is otherwise empty.
    """
    was = memory.seats[turn.seat]
    passed = () if turn.taken else (offered,)
    passed_over = (*was.passed_over, *passed, turn.discarded)[-PASSED_OVER_KEPT:]
    history = replace(was, passed_over=passed_over, idle=was.idle + 1)
    if turn.slot is not None:
        placed = put(was.placed, turn.slot, turn.taken or DRAWN)
        history = replace(history, placed=placed, swaps=was.swaps + 1, idle=0)
    seats = put(memory.seats, turn.seat, history)
    return Memory(seats, memory.turns + 1, tuple(sorted(reshuffled)) or memory.reshuffled)
