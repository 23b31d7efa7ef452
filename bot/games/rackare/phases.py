"""Moving a round from phase to phase: after a move, automatically, or on a timeout.

SWAP -> PLAY                              the Swap symbol
PLAY -> READ -> JUDGE                     the King chooses
PLAY -> READ -> VOTE -> JUDGE on a tie    a democracy, or the King is missing
PLAY -> VOTE                              a haiku

A round that has a winner ends in RESULT, unless the game ends with it.
"""

from bot.decks.model import Deck
from bot.games.rackare import plays, rounds, swaps, votes
from bot.games.rackare.match import end_round, next_round
from bot.games.rackare.state import Round, State
from bot.games.rackare.types import EXCHANGE_VERBS, Haiku, Mode, Phase, Reason, Verb
from bot.games.types import (
    CROWD,
    Ballot,
    IllegalMoveError,
    Move,
    Presence,
    StaleMoveError,
    Status,
    Wait,
    WaitKind,
)
from bot.randomness import seeded_random

BEGIN_SECONDS = 20
"""How long the King has to begin reading before the bot reveals the sentences automatically."""
SENTENCE_SECONDS = 5
CROWD_BEGIN_SECONDS = 10
CROWD_READING_SECONDS = 38
"""The longest that the bot takes to reveal all sentences in a large game: 2 s each for 19."""
RESULT_SECONDS = 8
POEM_SECONDS = 20
"""The extra voting time per poem in a haiku round, for reading the poems aloud."""
STEPS_APART = 10_000
"""The amount by which `Status.step` grows when a round's prompt is replaced.

Button ids include the step, so the old prompt's buttons stop working. The amount exceeds any round
number, so the new step cannot equal another round's.
"""


def apply(state: State, deck: Deck, seat: int, move: Move) -> State:
    if move.verb in EXCHANGE_VERBS:
        return swaps.trade_or_confess(state, seat, move)
    if move.verb in frozenset(Ballot):
        return votes.apply(state, seat, move)
    match move:
        case Move(Verb.SWAP, (card,)):
            return swaps.swap_one(state, seat, card)
        case Move(Verb.PICK, (card,)):
            return plays.pick(state, deck, seat, card)
        case Move(Verb.WRITE, (() | (_,)) as blank, text) if text:
            return plays.write(state, seat, text, *blank)
        case Move(Verb.PLAY, cards):
            return plays.play(state, seat, cards)
        case Move(Verb.UNDO, ()):
            return plays.undo(state, seat)
    return _kings_move(state, deck, seat, move)


def _kings_move(state: State, deck: Deck, seat: int, move: Move) -> State:
    match move:
        case Move(Verb.SKIP_PROMPT, ()):
            return rounds.skip_prompt(state, deck, seat)
        case Move(Verb.READ, (count,)):
            return _read(state, seat, count)
        case Move(Verb.READ_ALL, ()):
            return _read(state, seat, len(state.round.authors))
        case Move(Verb.CHOOSE, (letter,)):
            return _choose(state, deck, seat, letter)
    raise StaleMoveError


def _wait_key(round_: Round) -> str:
    """Return a key that changes whenever the round's deadline should restart."""
    key = f"{round_.number}:{round_.phase}:{round_.read}:{len(round_.candidates)}"
    if round_.prompt_skipped:
        key += ":skipped"
    if round_.reads_itself:
        key += ":itself"
    return key + ":hidden" * round_.prompts_hidden


def status(state: State) -> Status:
    round_ = state.round
    key = _wait_key(round_)
    wait: Wait | None
    match round_.phase:
        case Phase.SWAP:
            wait = Wait(key, swaps.awaited(state), WaitKind.BRIEF)
        case Phase.PLAY:
            wait = Wait(
                key,
                plays.awaited(state),
                WaitKind.THINK,
                can_pause=round_.haiku is not Haiku.FINALE,
                can_skip=plays.are_worth_reading(state),
            )
        case Phase.READ | Phase.JUDGE:
            wait = _wait_for_king(state, key)
        case Phase.VOTE:
            wait = Wait(
                key,
                votes.awaited(state),
                WaitKind.BRIEF,
                can_pause=False,
                on_board=True,
                extra_seconds=POEM_SECONDS * len(round_.authors) if round_.haiku else 0,
            )
        case Phase.RESULT:
            wait = Wait(key, (), WaitKind.BRIEF, can_pause=False, goes_on_in=RESULT_SECONDS)
        case Phase.OVER:
            wait = None
    # Each prompt has its own step, so a form opened for one prompt cannot answer the next.
    prompts_replaced = round_.prompts_hidden + (1 if round_.prompt_skipped else 0)
    step = round_.number + STEPS_APART * prompts_replaced
    return Status(round=round_.number, step=step, wait=wait)


def _wait_for_king(state: State, key: str) -> Wait:
    round_ = state.round
    begin, sentence = BEGIN_SECONDS, SENTENCE_SECONDS
    if len(round_.authors) >= CROWD:  # With the King, there are over CROWD players.
        begin, sentence = CROWD_BEGIN_SECONDS, CROWD_READING_SECONDS // len(round_.authors)
    if round_.phase is Phase.READ and round_.reads_itself:
        return Wait(key, (), WaitKind.BRIEF, can_pause=False, goes_on_in=sentence)
    return Wait(
        key,
        (round_.king,),
        WaitKind.BRIEF if is_tiebreak(state) else WaitKind.THINK,
        can_pause=False,
        urgent=round_.reads_itself or not round_.read,
        goes_on_in=None if round_.read else begin,
    )


def go_on(state: State, deck: Deck) -> State:
    """Advance the round without waiting for its deadline.

    In READ, the bot reveals the next sentence for the King. In PLAY, the host has skipped the slow
    players, so no more cards are accepted. Any other phase ends as in `timeout`.
    """
    match state.round.phase:
        case Phase.READ:
            return _reveal(state.with_round(reads_itself=True), state.round.read + 1)
        case Phase.PLAY:
            return plays.close_play(state, by_host=True)
    return timeout(state, deck)


def proceed(state: State, deck: Deck) -> State | None:
    """Advance the round if there is nobody to wait for. Return None if it must still wait."""
    match state.round.phase:
        case Phase.SWAP if not swaps.awaited(state):
            return timeout(state, deck)
        case Phase.PLAY if not plays.awaited(state):
            return timeout(state, deck)
        case Phase.JUDGE | Phase.VOTE if not choices(state):
            return _close_vote(state, deck)
        case Phase.READ | Phase.JUDGE if not _king_is_here(state):
            return timeout(state, deck)
    return None


def timeout(state: State, deck: Deck) -> State:
    """End the current phase at its deadline, without waiting for those who have not moved."""
    match state.round.phase:
        case Phase.SWAP:
            return swaps.swap_by_lot(state).with_round(phase=Phase.PLAY)
        case Phase.PLAY if not plays.are_worth_reading(state):
            return end_round(state, deck, ())
        case Phase.PLAY:
            return plays.close_play(state)
        case Phase.JUDGE if is_tiebreak(state):
            return _pick_at_random(state, deck, choices(state))
        case Phase.READ | Phase.JUDGE:
            return state.with_round(phase=Phase.VOTE, read=len(state.round.authors), kingless=True)
        case Phase.VOTE:
            return _close_vote(state, deck)
        case Phase.RESULT:
            return next_round(state, deck)
        case Phase.OVER:
            return state


def choices(state: State) -> tuple[int, ...]:
    """Return the indexes (0 for letter A) of the sentences that can still win this round."""
    if state.round.phase is Phase.JUDGE:
        return tuple(
            letter for letter in state.round.candidates if letter in state.unstruck_letters
        )
    return state.unstruck_letters


def _king_is_here(state: State) -> bool:
    return state.players[state.round.king].presence is Presence.HERE


def is_tiebreak(state: State) -> bool:
    has_voted = state.variant.mode is Mode.DEMOCRACY or state.round.kingless
    return state.round.phase is Phase.JUDGE and has_voted


def _require_king(state: State, seat: int, phase: Phase) -> None:
    if state.round.phase is not phase:
        raise StaleMoveError
    if seat != state.round.king:
        raise IllegalMoveError(Reason.KING_ONLY)


def _read(state: State, seat: int, count: int) -> State:
    """Make the King's move of revealing sentences, until `count` in all are shown (rule K4)."""
    _require_king(state, seat, Phase.READ)
    round_ = state.round
    # If the bot has just revealed this sentence, the click still returns the reading to the King.
    if count > len(round_.authors) or (count <= round_.read and not round_.reads_itself):
        raise StaleMoveError
    return _reveal(state.with_round(reads_itself=False), max(count, round_.read))


def _reveal(state: State, count: int) -> State:
    total = len(state.round.authors)
    if count < total:
        return state.with_round(read=count)
    if state.variant.mode is Mode.DEMOCRACY:
        return state.with_round(read=count, phase=Phase.VOTE)
    return state.with_round(read=count, phase=Phase.JUDGE, candidates=tuple(range(total)))


def _choose(state: State, deck: Deck, seat: int, letter: int) -> State:
    """End the round with the King's pick as its winner (rule K5). `letter` is 0 for sentence A."""
    _require_king(state, seat, Phase.JUDGE)
    if letter not in choices(state):
        raise StaleMoveError
    return end_round(state, deck, (letter,))


def _close_vote(state: State, deck: Deck) -> State:
    """K9: count the votes. The King breaks a tie, or a random draw does if the King is absent."""
    best = votes.count(state)
    # K10: tied poems all win, and a poem with no votes cannot win.
    if len(best) <= 1 or state.round.haiku:
        return end_round(state, deck, best)
    if _king_is_here(state) and (state.round.king_is_back or not state.round.kingless):
        return state.with_round(phase=Phase.JUDGE, candidates=best)
    return _pick_at_random(state, deck, best)


def _pick_at_random(state: State, deck: Deck, letters: tuple[int, ...]) -> State:
    letter = seeded_random(state.seed, "lot", state.round.number).choice(letters)
    return end_round(state, deck, (letter,), by_lot=True)
