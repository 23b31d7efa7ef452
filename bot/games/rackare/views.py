"""Rackare's views: what the table may see, and what one seat may see."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.decks.model import Deck, Prompt, Symbol
from bot.games.rackare import plays, votes
from bot.games.rackare.state import ConfessionRecord, RoundRecord, State
from bot.games.rackare.types import Card, Haiku, Phase, SwapReason, Variant

Answers = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Confession:
    """A confession, whose cards are public from then on."""

    seat: int
    cards: Answers
    count: int


@dataclass(frozen=True, slots=True)
class RoundResult:
    number: int
    prompt: Prompt | None
    """The round's prompt, or None for a haiku."""
    winners: dict[int, Answers]
    by_lot: bool
    symbol: Symbol | None
    confessions: tuple[Confession, ...]


@dataclass(frozen=True, slots=True)
class PublicView:
    """What everyone may see. It has no field for a hand, nor for the author of a losing play."""

    variant: Variant
    round: int
    king: int
    kingless: bool
    phase: Phase
    prompt: Prompt | None
    pick: int
    symbol: Symbol | None
    haiku: Haiku | None
    haiku_called: bool
    poets: tuple[int, ...]
    """Who signed each poem of a haiku. Always empty in other rounds."""
    confessions: tuple[Confession, ...]
    plays: int
    sentences: tuple[Answers, ...]
    """The plays that have been read out so far, by letter."""
    candidates: tuple[int, ...]
    takes_votes: bool
    votes_kept: bool
    """Whether some votes stand with no reaction, as the ballot was posted again."""
    points: tuple[int, ...]
    winners: tuple[int, ...]
    history: tuple[RoundResult, ...]


@dataclass(frozen=True, slots=True)
class SeatView:
    public: PublicView
    seat: int
    hand: tuple[Card, ...]
    writes: bool
    """Whether the seat lays cards down this round."""
    picks: tuple[Card, ...]
    laid: bool
    must_swap: bool
    swap_reason: SwapReason | None
    marked: tuple[int, ...]
    own_letter: int | None
    may_vote: bool
    vote: int | None


def _texts(cards: Iterable[Card]) -> Answers:
    return tuple(card.text for card in cards)


def _cards(deck: Deck, cards: Iterable[int]) -> tuple[Card, ...]:
    return tuple(Card(card, deck.answers[card]) for card in cards)


def _prompt(deck: Deck, prompt: int | None) -> Prompt | None:
    return None if prompt is None else deck.prompts[prompt]


def _confessions(deck: Deck, confessions: Iterable[ConfessionRecord]) -> tuple[Confession, ...]:
    return tuple(
        Confession(each.seat, _texts(_cards(deck, each.cards)), each.count) for each in confessions
    )


def _result(record: RoundRecord, deck: Deck) -> RoundResult:
    return RoundResult(
        number=record.number,
        prompt=_prompt(deck, record.prompt),
        winners={win.seat: _texts(win.cards) for win in record.wins},
        by_lot=record.by_lot,
        symbol=record.symbol,
        confessions=_confessions(deck, record.confessions),
    )


def history(state: State, deck: Deck) -> tuple[RoundResult, ...]:
    return tuple(_result(record, deck) for record in state.history)


def public(state: State, deck: Deck) -> PublicView:
    round_ = state.round
    read = round_.authors[: round_.read]
    return PublicView(
        variant=state.variant,
        round=round_.number,
        king=round_.king,
        kingless=round_.kingless,
        phase=round_.phase,
        prompt=_prompt(deck, round_.prompt),
        pick=round_.pick,
        symbol=round_.symbol,
        haiku=round_.haiku,
        haiku_called=state.haiku_called,
        poets=read if round_.haiku else (),
        confessions=_confessions(deck, round_.confessions),
        plays=len(plays.laid_seats(state)),
        sentences=tuple(_texts(state.players[seat].picks) for seat in read),
        candidates=round_.candidates,
        takes_votes=votes.is_open(state),
        votes_kept=any(player.kept for player in state.players),
        points=tuple(player.points for player in state.players),
        winners=state.winners or (),
        history=history(state, deck),
    )


def private(state: State, deck: Deck, seat: int) -> SeatView:
    player, authors = state.players[seat], state.round.authors
    return SeatView(
        public=public(state, deck),
        seat=seat,
        hand=_cards(deck, player.hand),
        writes=plays.is_playing(state, seat),
        picks=player.picks,
        laid=player.laid,
        must_swap=player.must_swap,
        swap_reason=player.swap_reason,
        marked=player.marked,
        own_letter=authors.index(seat) if seat in authors else None,
        may_vote=votes.may_vote(state, seat),
        vote=votes.vote_of(state, seat),
    )
