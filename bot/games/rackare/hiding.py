"""Taking a card that the server has hidden out of a game in progress."""

from dataclasses import replace

from bot.decks.model import Deck
from bot.games.rackare import plays, rounds
from bot.games.rackare.match import finish
from bot.games.rackare.pile import Pile
from bot.games.rackare.state import State
from bot.games.rackare.types import Card, Phase, Receipt, SwapReason


def _hidden_in(pile: Pile, card: int) -> Pile:
    return replace(pile, hidden=tuple(sorted({*pile.hidden, card})))


def hide_prompt(state: State, deck: Deck, prompt: int) -> State:
    """If it is this round's, begin the round again, unless the reading has begun."""
    state, round_ = replace(state, prompts=_hidden_in(state.prompts, prompt)), state.round
    if not state.prompts.playable:
        return finish(state)
    if round_.prompt != prompt or round_.phase not in {Phase.SWAP, Phase.PLAY}:
        return state
    state = rounds.open_round(state, deck, round_.number, round_.king)
    return state.with_round(
        prompt_skipped=round_.prompt_skipped, prompts_hidden=round_.prompts_hidden + 1
    )


def hide_answer(state: State, deck: Deck, card: int) -> State:
    """Give its holder another. A game whose deck has no other ends as it stands."""
    state = replace(state, answers=_hidden_in(state.answers, card))
    seat = next((seat for seat, each in enumerate(state.players) if card in each.hand), None)
    if seat is None:
        return state
    if not state.spare_answers:
        return finish(state)
    player = state.players[seat]
    if card in player.pick_ids and seat in state.round.read_authors:
        state = plays.remove_play(state, seat)
        if card not in state.players[seat].hand:
            return state
    (new,), state = state.draw_answers(1)
    state = plays.substitute(state, seat, {card: Card(new, deck.answers[new])})
    return state.with_player(
        seat,
        hand=tuple(new if each == card else each for each in state.players[seat].hand),
        marked=tuple(each for each in player.marked if each != card),
        receipt=Receipt(state.round.number, SwapReason.HIDDEN, (new,)),
    )
