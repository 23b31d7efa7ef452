"""*Striking*: erasing a text from a game at a moderator's request.

The text is a sentence (a prompt with one player's answers), or the penalty (a task that a player
has typed for a round's winner to do).
"""

from collections.abc import Iterator
from dataclasses import replace

from bot.decks.model import Deck
from bot.games.rackare import plays
from bot.games.rackare.state import Play, PlayInRound, RoundRecord, State
from bot.games.rackare.types import Card, Options, Source
from bot.games.typed_text import Quote, Struck


def _sentences(state: State) -> Iterator[tuple[int | None, PlayInRound]]:
    """Yield `(index, play)` for every sentence in the state that has been shown to the players.

    The index is its position in the current round (0 is shown as A), or None for earlier rounds.
    """
    round_ = state.round
    for letter, seat in enumerate(round_.read_authors):
        play = Play(seat, state.players[seat].picks)
        yield letter, PlayInRound(round_.prompt, play, round_.number)
    for record in reversed(state.history):
        for play in (*record.wins, *record.others):
            yield None, PlayInRound(record.prompt, play, record.number)
    for kept in filter(None, (*reversed(state.written), *state.best, state.favourite)):
        yield None, kept


def _quote(deck: Deck, kept: PlayInRound, letter: int | None = None) -> Quote:
    prompt = None if kept.prompt is None else deck.prompts[kept.prompt].text
    answers = tuple(card.text for card in kept.play.cards)
    return Quote(answers, prompt, kept.round, letter, kept.play.written)


def _penalty(options: Options) -> Quote:
    text = (options.penalty,)
    return Quote(text, typed=text, is_penalty=True, proposer=options.penalty_by)


def draft(state: State, deck: Deck, seat: int) -> Quote | None:
    round_, picks = state.round, state.players[seat].picks
    if not picks or seat in round_.read_authors:
        return None
    return _quote(deck, PlayInRound(round_.prompt, Play(seat, picks), round_.number))


def strikable(options: Options, state: State | None, deck: Deck) -> Iterator[Quote]:
    if options.penalty and (state is None or state.variant.pro):
        yield _penalty(options)
    for letter, kept in _sentences(state) if state else ():
        if kept.play.cards:
            yield _quote(deck, kept, letter)


def authors(state: State, deck: Deck, quote: Quote) -> Iterator[int]:
    for _letter, kept in _sentences(state):
        each = _quote(deck, kept)
        is_same = (each.answers, each.typed) == (quote.answers, quote.typed)
        if is_same and (each.typed or each.prompt == quote.prompt):
            yield kept.play.seat


def has_typed_text(options: Options, state: State) -> bool:
    """True if the game has shown any text that a player typed.

    That is a player-written card, or the penalty (the winner's task) in a round's result.
    """
    being_read = (card for seat in state.round.read_authors for card in state.players[seat].picks)
    if any(card.source is Source.WRITTEN for card in being_read):
        return True
    return bool(state.written or (options.penalty and state.penalty_rounds))


def strike(options: Options, state: State | None, deck: Deck, key: str) -> Struck[Options, State]:
    """Erase the text whose `Quote.key` is `key`, and return the new options and state.

    It is the penalty (the winner's task), or every sentence with the same cards. Points are kept.
    In a lobby (`state` is None) any key erases the penalty, so the caller must have checked it.
    """
    if state is None or key == _penalty(options).key:
        options = replace(options, penalty="", penalty_by=None)
        return Struck(options, state, state.penalty_rounds if state else ())

    found = [kept for _letter, kept in _sentences(state) if _quote(deck, kept).key == key]
    cards = {kept.play.cards for kept in found}
    for seat in state.round.read_authors:
        if state.players[seat].picks in cards:
            state = plays.remove_play(state, seat)
    favourite = state.favourite
    state = replace(
        state,
        history=tuple(_without(record, [kept.play for kept in found]) for record in state.history),
        written=tuple(kept for kept in state.written if kept not in found),
        best=tuple(kept for kept in state.best if kept not in found),
        favourite=None if favourite in found else favourite,
    )
    rounds = tuple({kept.round for kept in found})
    return Struck(options, state, rounds)


def _without(record: RoundRecord, struck: list[Play]) -> RoundRecord:
    wins, others = (
        tuple(Play(play.seat, ()) if play in struck else play for play in each)
        for each in (record.wins, record.others)
    )
    return replace(record, wins=wins, others=others)


def take_back_writing(state: State, deck: Deck, seat: int) -> State:
    """Replace the cards that this seat typed and played this round with cards from its hand.

    Cards already shown to everyone stay. If the hand has too few cards, the play is removed.
    """
    state = state.with_player(seat, handed_back=())
    if seat in state.round.read_authors:
        return state
    player = state.players[seat]
    written = [card.id for card in player.picks if card.source is Source.WRITTEN]
    free = [Card(card, deck.answers[card]) for card in player.hand if card not in player.pick_ids]
    if len(free) < len(written):  # The player left, and their hand went back to the deck.
        return plays.remove_play(state, seat)
    return plays.substitute(state, seat, dict(zip(written, free, strict=False)))
