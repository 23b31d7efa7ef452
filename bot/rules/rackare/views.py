"""What the table may see, and what one seat may see."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.decks.model import Deck, Prompt
from bot.rules.rackare import plays, votes
from bot.rules.rackare.state import RoundRecord, State
from bot.rules.rackare.terms import Phase, Variant

Answers = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Card:
    id: int
    text: str


@dataclass(frozen=True, slots=True)
class RoundResult:
    number: int
    prompt: Prompt
    winners: dict[int, Answers]
    by_lot: bool


@dataclass(frozen=True, slots=True)
class PublicView:
    """It has no field for a hand, nor for the author of a sentence that has not won."""

    variant: Variant
    round: int
    king: int
    kingless: bool
    phase: Phase
    prompt: Prompt
    plays: int
    sentences: tuple[Answers, ...]
    """Those read out so far, by letter."""
    candidates: tuple[int, ...]
    takes_votes: bool
    points: tuple[int, ...]
    history: tuple[RoundResult, ...]


@dataclass(frozen=True, slots=True)
class SeatView:
    public: PublicView
    seat: int
    hand: tuple[Card, ...]
    writes: bool
    picks: tuple[Card, ...]
    laid: bool
    own_letter: int | None
    may_vote: bool
    vote: int | None


def _texts(deck: Deck, cards: Iterable[int]) -> Answers:
    return tuple(deck.answers[card] for card in cards)


def _cards(deck: Deck, cards: Iterable[int]) -> tuple[Card, ...]:
    return tuple(Card(card, deck.answers[card]) for card in cards)


def _result(record: RoundRecord, deck: Deck) -> RoundResult:
    winners = {win.seat: _texts(deck, win.cards) for win in record.wins}
    return RoundResult(record.number, deck.prompts[record.prompt], winners, record.by_lot)


def public(state: State, deck: Deck) -> PublicView:
    round_ = state.round
    read = round_.authors[: round_.read]
    return PublicView(
        variant=state.variant,
        round=round_.number,
        king=round_.king,
        kingless=round_.kingless,
        phase=round_.phase,
        prompt=deck.prompts[round_.prompt],
        plays=len(plays.laid(state)),
        sentences=tuple(_texts(deck, state.players[seat].picks) for seat in read),
        candidates=round_.candidates,
        takes_votes=votes.is_open(state),
        points=tuple(player.points for player in state.players),
        history=tuple(_result(record, deck) for record in state.history),
    )


def private(state: State, deck: Deck, seat: int) -> SeatView:
    player, authors = state.players[seat], state.round.authors
    return SeatView(
        public=public(state, deck),
        seat=seat,
        hand=_cards(deck, player.hand),
        writes=plays.writes(state, seat),
        picks=_cards(deck, player.picks),
        laid=player.laid,
        own_letter=authors.index(seat) if seat in authors else None,
        may_vote=votes.may_vote(state, seat),
        vote=votes.vote_of(state, seat),
    )
