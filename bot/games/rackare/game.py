"""Rackare's implementations of `Game`, `Decks` and `TypedText`, which delegate to this package."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from bot.decks.model import Deck
from bot.games.base import Game
from bot.games.decks import Decks, Heard, WinningPlay
from bot.games.rackare import (
    computer,
    dealing,
    hearing,
    hiding,
    laughs,
    match,
    phases,
    plays,
    rounds,
    striking,
    views,
)
from bot.games.rackare.state import State
from bot.games.rackare.types import (
    EXCHANGE_VERBS,
    FILLED_TABLE,
    HAIKU,
    LAST_ROUND,
    SEATS,
    Options,
    Verb,
)
from bot.games.typed_text import Quote, Struck, TypedText
from bot.games.types import Ballot, Move, Presence, Seat, StaleMoveError
from bot.randomness import seeded_random


class RackareDecks(Decks[Options, State]):
    def __init__(self, mixes: Mapping[str, Deck]) -> None:
        self._mixes = mixes

    def version(self, options: Options) -> str:
        return options.deck

    def is_adult(self, options: Options) -> bool:
        return options.adult

    def has_enough_cards(self, deck: Deck) -> bool:
        return dealing.shortage(deck, SEATS.start) is None

    def options_after_deal(self, options: Options) -> Options:
        return replace(options, memory=None)

    def heard(self, before: State | None, after: State) -> Sequence[Heard]:
        return list(hearing.heard(before, after, self._mixes[after.deck]))

    def winning_plays(self, state: State) -> Sequence[WinningPlay]:
        return [
            WinningPlay(
                result.number,
                seat,
                won.prompt.text if won.prompt else None,
                won.answers,
                won.applause,
                won.written,
            )
            for result in views.history(state, self._mixes[state.deck])
            for seat, won in result.winners.items()
            if won.answers
        ]

    def hide(
        self, state: State, prompts: Sequence[int], answers: Sequence[int]
    ) -> tuple[State, tuple[int, ...]]:
        state, amended = hiding.drop_confessed(state, answers)
        for prompt in prompts:
            state = hiding.hide_prompt(state, self._mixes[state.deck], prompt)
        for answer in answers:
            state = hiding.hide_answer(state, self._mixes[state.deck], answer)
        return state, amended


class RackareText(TypedText[Options, State]):
    option_fields = ("penalty", "penalty_by")
    sending_verbs = frozenset({Verb.PLAY})
    is_in_results = staticmethod(striking.has_typed_text)
    submitting_move = staticmethod(plays.move_to_play)

    def __init__(self, mixes: Mapping[str, Deck]) -> None:
        self._mixes = mixes

    def strikable(self, options: Options, state: State | None) -> Iterable[Quote]:
        return striking.strikable(options, state, self._mixes[options.deck])

    def strike(self, options: Options, state: State | None, key: str) -> Struck[Options, State]:
        return striking.strike(options, state, self._mixes[options.deck], key)

    def authors(self, state: State, quote: Quote) -> Iterable[int]:
        return striking.authors(state, self._mixes[state.deck], quote)

    def draft(self, state: State, seat: int) -> Quote | None:
        return striking.draft(state, self._mixes[state.deck], seat)

    def unread_writing(self, state: State, seat: int) -> tuple[str, ...]:
        draft = self.draft(state, seat)
        return (*(draft.typed if draft else ()), *state.players[seat].handed_back)

    def take_back_writing(self, state: State, seat: int) -> State:
        return striking.take_back_writing(state, self._mixes[state.deck], seat)


class Rackare(Game[Options, State]):
    name = "rackare"
    seats = SEATS
    options_type = Options
    state_type = State
    decks: RackareDecks
    fewest_people = 2
    joins_late = True
    unpausable = EXCHANGE_VERBS | frozenset(Ballot)
    ending_proposals = frozenset({LAST_ROUND})
    fills_to = FILLED_TABLE

    finish = staticmethod(match.finish)
    status = staticmethod(phases.status)
    outcome = staticmethod(match.outcome)
    cheer = staticmethod(laughs.apply)
    reseat = staticmethod(match.reseat)
    disqualify = staticmethod(match.disqualify)

    def __init__(self, mixes: Mapping[str, Deck]) -> None:
        self._mixes = mixes
        self.decks = RackareDecks(mixes)
        self.typed_text = RackareText(mixes)

    def terms(self, options: Options, state: State | None) -> str | None:
        pro = options.pro if state is None else state.variant.pro
        return f"pro: {options.penalty}" if pro else None

    def enact(self, state: State, proposal: str) -> State:
        if proposal == LAST_ROUND:
            return rounds.call_last(state)
        if proposal == HAIKU:
            return rounds.call_haiku(state)
        raise StaleMoveError

    def check(self, options: Options, seats: int) -> None:
        dealing.check_deck_size(self._mixes[options.deck], hands=max(seats, SEATS.start))

    def start(self, options: Options, seats: Sequence[Seat], seed: str) -> State:
        return match.start(options, self._mixes[options.deck], seats, seed)

    def apply(self, state: State, seat: int, move: Move) -> State:
        return phases.apply(state, self._mixes[state.deck], seat, move)

    def proceed(self, state: State) -> State | None:
        wait = phases.status(state).wait
        for seat in state.seats(Presence.COMPUTER):
            if wait and seat in wait.seats:
                view = self.private(state, seat)
                rng = seeded_random(state.seed, "computer", wait.key, seat, len(view.picks))
                return self.apply(state, seat, computer.choose(view, rng))
        return phases.proceed(state, self._mixes[state.deck])

    def timeout(self, state: State) -> State:
        return phases.timeout(state, self._mixes[state.deck])

    def go_on(self, state: State) -> State:
        return phases.go_on(state, self._mixes[state.deck])

    def audience(self, state: State) -> Collection[int]:
        return state.round.laughs.keys()

    def totals(self, state: State) -> tuple[int, ...]:
        return tuple(player.points for player in state.players)

    def public(self, state: State) -> views.PublicView:
        return views.public(state, self._mixes[state.deck])

    def private(self, state: State, seat: int) -> views.SeatView:
        return views.private(state, self._mixes[state.deck], seat)
