"""Rackare's views: the parts of the state that everyone may see, and that one seat may see."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from bot.decks.model import Deck, Prompt, Symbol
from bot.games.rackare import laughs, match, phases, plays, rounds, swaps, votes
from bot.games.rackare.state import ConfessionRecord, Play, PlayInRound, RoundRecord, State
from bot.games.rackare.types import Card, Haiku, LeftOut, Mode, Phase, Receipt, SwapReason, Variant

Answers = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Confession:
    """K7: the cards that a player admitted not understanding and swapped. Everyone may see them."""

    seat: int
    cards: Answers
    count: int


@dataclass(frozen=True, slots=True)
class Entry:
    """A sentence or a poem of a finished round."""

    prompt: Prompt | None
    answers: Answers
    """The texts of the played cards. Empty if a moderator has removed them."""
    author: int | None
    """The seat that played these cards, or None if that is secret, as for a losing sentence."""
    votes: int
    laughs: int
    written: Answers
    """The answers that the author typed. Empty if the author is secret."""

    @property
    def applause(self) -> int:
        return self.votes + self.laughs


@dataclass(frozen=True, slots=True)
class RoundResult:
    number: int
    prompt: Prompt | None
    """The round's prompt, or None for a haiku."""
    winners: dict[int, Entry]
    others: tuple[Entry, ...]
    left_out: LeftOut
    by_lot: bool
    king_broke_tie: bool
    symbol: Symbol | None
    confessions: tuple[Confession, ...]


@dataclass(frozen=True, slots=True)
class PublicView:
    """The part of the state that everyone may see.

    It has no hands, and no losing plays' authors.
    """

    variant: Variant
    round: int
    last_round: int | None
    king: int
    kingless: bool
    phase: Phase
    prompt: Prompt | None
    prompt_skipped: bool
    prompt_hidden: bool
    may_skip_prompt: bool
    pick: int
    symbol: Symbol | None
    haiku: Haiku | None
    haiku_called: bool
    poets: tuple[int, ...]
    """In a haiku round, the seat that made each poem in `sentences`. Empty in other rounds."""
    confessions: tuple[Confession, ...]
    plays: int
    left_out: LeftOut
    reads_itself: bool
    sentences: tuple[Answers, ...]
    """The card texts of each player's answer revealed so far in this round, in the order shown.

    An answer that a moderator removed is an empty tuple.
    """
    candidates: tuple[int, ...]
    is_tiebreak: bool
    takes_laughs: bool
    takes_votes: bool
    votes_kept: bool
    """True if the voting message was reposted, and votes cast on the old one still count.

    Those votes have no visible reaction.
    """
    points: tuple[int, ...]
    winners: tuple[int, ...]
    won_on_applause: bool
    """True if a tie on points was broken by the votes and laugh reactions that players received."""
    history: tuple[RoundResult, ...]
    best: tuple[Entry, ...]
    favourite: Entry | None


@dataclass(frozen=True, slots=True)
class SeatView:
    public: PublicView
    seat: int
    hand: tuple[Card, ...]
    is_playing: bool
    """True if the seat plays cards in this round.

    The King (the round's judge) does so only in a haiku round, where players make poems.
    """
    picks: tuple[Card, ...]
    laid: bool
    must_swap: bool
    may_trade: bool
    may_confess: bool
    swap_reason: SwapReason | None
    marked: tuple[int, ...]
    own_letter: int | None
    vote: int | None
    laughed: tuple[int, ...]
    receipt: Receipt | None
    last_entry: Entry | None
    """What the seat played in the latest finished round."""
    write_ins_left: int | None
    """How many more cards the player may write, or None if there is no limit."""
    handed_back: Answers
    """The cards that the player typed for a prompt that was replaced before they were read out.

    They are kept so that the player can reuse them.
    """
    appeal: tuple[int, ...]
    """For each card in `hand`, a score of how well it has done in the server's earlier games.

    Higher is better. A poor card is negative, and a card with no record is 0.
    """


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


def _entry(deck: Deck, prompt: int | None, play: Play, *, named: bool) -> Entry:
    author = play.seat if named or (prompt is None and play.cards) else None
    texts, written = _texts(play.cards), () if author is None else play.written
    return Entry(_prompt(deck, prompt), texts, author, play.votes, play.laughs, written)


def _memorable(deck: Deck, kept: PlayInRound, *, named: bool) -> Entry:
    return _entry(deck, kept.prompt, kept.play, named=named)


def _last_entry(state: State, deck: Deck, seat: int) -> Entry | None:
    own = (
        _entry(deck, record.prompt, play.as_counted(), named=True)
        for record in state.history[-1:]
        for play in (*record.wins, *record.others)
        if play.seat == seat
    )
    return next(own, None)


def _king_broke_tie(record: RoundRecord, variant: Variant) -> bool:
    """True if the round's vote was tied and the King chose the winner.

    This reveals no secret, because the players saw the tiebreak happen.
    """
    if record.prompt is None or record.by_lot or not (record.wins and record.wins[0].cards):
        return False
    votes_won = record.wins[0].votes
    rivals = (play.as_counted().votes for play in record.others if play.cards)
    return (variant.mode is Mode.DEMOCRACY or votes_won > 0) and votes_won in rivals


def _result(record: RoundRecord, state: State, deck: Deck) -> RoundResult:
    entry = partial(_entry, deck, record.prompt)
    return RoundResult(
        number=record.number,
        prompt=_prompt(deck, record.prompt),
        winners={win.seat: entry(win, named=True) for win in record.wins},
        others=tuple(entry(play, named=False) for play in record.others),
        left_out=record.left_out,
        by_lot=record.by_lot,
        king_broke_tie=_king_broke_tie(record, state.variant),
        symbol=record.symbol,
        confessions=_confessions(deck, record.confessions),
    )


def history(state: State, deck: Deck) -> tuple[RoundResult, ...]:
    return tuple(_result(record, state, deck) for record in state.history)


def _won_on_applause(state: State) -> bool:
    if not state.winners or match.is_won_by_haiku(state):
        return False
    return len(match.ahead_on_points(state)) > len(state.winners)


def public(state: State, deck: Deck) -> PublicView:
    round_ = state.round
    read = round_.read_authors
    return PublicView(
        variant=state.variant,
        round=round_.number,
        last_round=rounds.last_number(state),
        king=round_.king,
        kingless=round_.kingless and not round_.king_is_back,
        phase=round_.phase,
        prompt=_prompt(deck, round_.prompt),
        prompt_skipped=round_.prompt_skipped,
        prompt_hidden=round_.prompts_hidden > 0,
        may_skip_prompt=rounds.may_skip_prompt(state),
        pick=round_.pick,
        symbol=round_.symbol,
        haiku=round_.haiku,
        haiku_called=state.haiku_called,
        poets=read if round_.haiku else (),
        confessions=_confessions(deck, round_.confessions),
        plays=len(plays.laid_seats(state)),
        left_out=round_.left_out,
        reads_itself=round_.reads_itself,
        sentences=tuple(_texts(state.players[seat].picks) for seat in read),
        candidates=round_.candidates,
        is_tiebreak=phases.is_tiebreak(state),
        takes_laughs=laughs.takes_clicks(state),
        takes_votes=votes.is_open(state),
        votes_kept=any(player.kept for player in state.players),
        points=tuple(player.points for player in state.players),
        winners=state.winners or (),
        won_on_applause=_won_on_applause(state),
        history=history(state, deck),
        best=tuple(_memorable(deck, kept, named=True) for kept in state.best),
        favourite=_memorable(deck, state.favourite, named=False) if state.favourite else None,
    )


def private(state: State, deck: Deck, seat: int) -> SeatView:
    player, authors = state.players[seat], state.round.authors
    return SeatView(
        public=public(state, deck),
        seat=seat,
        hand=_cards(deck, player.hand),
        is_playing=plays.is_playing(state, seat),
        picks=player.picks,
        laid=player.laid,
        must_swap=player.must_swap,
        may_trade=swaps.refusal(state, seat, SwapReason.TRADE) is None,
        may_confess=swaps.refusal(state, seat, SwapReason.CONFESS) is None,
        swap_reason=player.swap_reason,
        marked=player.marked,
        own_letter=authors.index(seat) if seat in authors else None,
        vote=votes.vote_of(state, seat),
        laughed=laughs.of_seat(state, seat),
        receipt=player.receipt,
        last_entry=_last_entry(state, deck, seat),
        write_ins_left=plays.write_ins_left(state, seat),
        handed_back=player.handed_back,
        appeal=tuple(state.appeal.get(card, 0) for card in player.hand),
    )
