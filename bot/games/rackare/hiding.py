"""Removing a card from a game in progress, after the server has hidden that card."""

from collections.abc import Container
from dataclasses import replace

from bot.decks.model import Deck
from bot.games.rackare import plays, rounds
from bot.games.rackare.match import end_round, finish
from bot.games.rackare.pile import Pile
from bot.games.rackare.state import ConfessionRecord, State
from bot.games.rackare.types import Card, Phase, Receipt, SwapReason


def _hidden_in(pile: Pile, card: int) -> Pile:
    return replace(pile, hidden=tuple(sorted({*pile.hidden, card})))


def hide_prompt(state: State, deck: Deck, prompt: int) -> State:
    """Stop a prompt from being drawn again, and end the game if no prompts remain.

    If it is the current prompt, restart the round with another. If the reading has already begun,
    remove all plays and end the round without a winner.
    """
    state, round_ = replace(state, prompts=_hidden_in(state.prompts, prompt)), state.round
    if not state.prompts.playable:
        return finish(state)
    if round_.prompt != prompt or round_.phase in {Phase.RESULT, Phase.OVER}:
        return state
    if round_.phase not in {Phase.SWAP, Phase.PLAY}:
        for seat in round_.authors:
            state = plays.remove_play(state, seat)
        return end_round(state, deck, ())
    state = rounds.open_round(state, deck, round_.number, round_.king)
    return state.with_round(
        prompt_skipped=round_.prompt_skipped, prompts_hidden=round_.prompts_hidden + 1
    )


def drop_confessed(state: State, cards: Container[int]) -> tuple[State, tuple[int, ...]]:
    """Remove these cards from every confession (a public list of cards that a player swapped).

    Returns the new state, and the numbers of the finished rounds that had listed any of them.
    """

    def without(confessions: tuple[ConfessionRecord, ...]) -> tuple[ConfessionRecord, ...]:
        left = ((each, tuple(c for c in each.cards if c not in cards)) for each in confessions)
        return tuple(replace(each, cards=kept) for each, kept in left if kept)

    history = tuple(replace(each, confessions=without(each.confessions)) for each in state.history)
    amended = tuple(record.number for record in history if record not in state.history)
    state = state.with_round(confessions=without(state.round.confessions))
    return replace(state, history=history), amended


def hide_answer(state: State, deck: Deck, card: int) -> State:
    """Stop an answer from being drawn again, and deal a replacement to any player who holds it.

    If the deck has no replacement, the game ends with the current scores.
    """
    state = replace(state, answers=_hidden_in(state.answers, card))
    seat = next((seat for seat, each in enumerate(state.players) if card in each.hand), None)
    if seat is None:
        return state
    if not state.spare_answers:
        return finish(state)
    player = state.players[seat]
    (new,), state = state.draw_answers(1)
    state = plays.substitute(state, seat, {card: Card(new, deck.answers[new])})
    return state.with_player(
        seat,
        hand=tuple(new if each == card else each for each in state.players[seat].hand),
        marked=tuple(each for each in player.marked if each != card),
        receipt=Receipt(state.round.number, SwapReason.HIDDEN, (new,)),
    )
