"""The daily prompt's rules, as pure functions: dealing, answering, the entries and the count."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from bot.daily_prompt.model import Answer, Entry, Player, PoolCard, Round
from bot.decks.memory import Memory
from bot.decks.model import Deck, Prompt
from bot.decks.removed import Removed, key_of
from bot.games.decks import Heard
from bot.games.rackare import computer, freshness
from bot.games.rackare.pile import draw
from bot.games.rackare.types import HAND_SIZE
from bot.games.types import put
from bot.randomness import seeded_random

POOL_HANDS = 60
"""A round's pool has the cards for this many hands, if the decks do. Later hands repeat cards."""
SHUFFLED_HANDS = 6
"""The freshest cards are shuffled among this many hands, so that nobody can tell who has them."""
SCREEN_SIZE = 4
SCREENS = 3
COMPUTER_TRIES = 20
"""How many hands the computers get at most, as an answer that is there already adds no entry."""


def deal_round(deck: Deck, memory: Memory | None, seed: str) -> tuple[Prompt, list[PoolCard]]:
    """A round's prompt and its pool. As at a table, the freshest cards come first."""
    prompts, answers = freshness.piles(deck, memory, SHUFFLED_HANDS, seed)
    [prompt], _rest = draw(prompts, 1)
    cards, _rest = draw(answers, min(answers.size, POOL_HANDS * HAND_SIZE))
    appeal = memory.appeal if memory else {}
    # Buttons name a card by its key, so of "an A" and "an A+" a pool can have only one.
    pool = {key_of(deck.answers[at]): PoolCard(deck.answers[at], appeal.get(at, 0)) for at in cards}
    return deck.prompts[prompt], list(pool.values())


def hand(round_: Round, pool: Sequence[PoolCard], number: int, removed: Removed) -> list[PoolCard]:
    """The hand with this number: the next seven cards of the pool, and random ones for any gaps."""
    own = range(len(pool))[number * HAND_SIZE :][:HAND_SIZE]

    def places() -> Iterator[int]:
        yield from own
        shuffled = seeded_random(round_.seed, "hand", number).sample(range(len(pool)), len(pool))
        yield from (at for at in shuffled if at not in own)

    cards = (pool[at] for at in places())
    playable = (card for card in cards if card.text and not removed.has(card.text))
    return list(itertools.islice(playable, HAND_SIZE))


def with_card(round_: Round, player: Player, card: str, *, is_written: bool) -> Player:
    """Put a card in the next blank, or in the last if all are filled. A repeat changes nothing."""
    answer = player.answer
    if player.played or card in (answer.cards[-1:] if is_written else answer.cards):
        return player
    before = answer.cards[: round_.pick - 1]
    written = tuple(each for each in answer.written if each in before)
    answer = Answer((*before, card), (*written, card) if is_written else written)
    return player._replace(answer=answer, taken_out=False)


def with_edit(player: Player, blank: int, card: str) -> Player | None:
    """Replace the written card in a blank. None if that blank holds no written card."""
    cards, written = player.answer.cards, player.answer.written
    if blank not in range(len(cards)) or cards[blank] not in written:
        return None
    cards = put(cards, blank, card)
    written = tuple(each for at, each in enumerate(cards) if at == blank or each in written)
    return player._replace(answer=Answer(cards, written))


def without_answer(player: Player) -> Player:
    """The player after their answer has been taken out of the round."""
    return player._replace(answer=Answer(), played=False, taken_out=True)


def lot(round_: Round, key: int, offered: int) -> int:
    """An entry's random number. It depends on neither its author nor the time of the answer."""
    return seeded_random(round_.seed, "lot", key, offered).getrandbits(62)


def entries(round_: Round, answers: Iterable[Answer], computers: Iterable[Answer]) -> list[Entry]:
    """One entry for each different answer, and enough of the computers' to fill a screen.

    Of two answers with the same words, a dealt one is shown, or else the shorter.
    """
    by_key: dict[int, Answer] = {}
    for answer in sorted(answers, key=lambda a: (len(a.written), len("".join(a.cards)), a.cards)):
        by_key.setdefault(answer.key, answer)
    spares = iter(computers)
    while len(by_key) < SCREEN_SIZE and (spare := next(spares, None)):
        by_key.setdefault(spare.key, spare)
    return [Entry(answer, lot(round_, key, 0)) for key, answer in by_key.items()]


def computer_answers(round_: Round, pool: Sequence[PoolCard], removed: Removed) -> Iterator[Answer]:
    """Answers from the hands that come after the people's."""
    rng = seeded_random(round_.seed, "computers")
    for number in range(round_.hands_dealt, round_.hands_dealt + COMPUTER_TRIES):
        appeal = dict(hand(round_, pool, number, removed))
        if len(appeal) >= round_.pick:
            cards = []
            for _blank in range(round_.pick):
                cards.append(card := computer.pick_by_appeal(appeal, rng))
                del appeal[card]
            if not removed.has_sentence(round_.text, cards):
                yield Answer(tuple(cards))


def is_worth_a_screen(size: int, screens_so_far: int) -> bool:
    """Whether this many entries make a screen. A win among two says little, so only a first may."""
    return screens_so_far < SCREENS and size >= (3 if screens_so_far else 2)


def _standing(entry: Entry) -> tuple[float, int, int]:
    """Sorts a better entry before a worse one."""
    return -entry.share, -entry.won, entry.hidden


def ranked(unranked: Iterable[Entry]) -> list[Entry]:
    """The entries with their places: by the share of showings won, then by votes, then by lot.

    Before the lot, an entry that fewer voters have hidden goes first.
    """
    order = sorted(unranked, key=lambda each: (_standing(each), each.lot))
    return [entry._replace(place=place) for place, entry in enumerate(order, start=1)]


def is_tied(first: Entry, second: Entry) -> bool:
    return _standing(first) == _standing(second)


def is_runner_up(entry: Entry, losers: int) -> bool:
    """Whether one of the first three is posted below the winner. `losers` counts people only.

    Voters must have seen it, and no more have hidden it than picked it. Computers never write, so
    a written one would give a lone loser away.
    """
    is_anonymous = losers > 1 or not entry.answer.written
    return entry.place != 1 and entry.shown > 0 and entry.hidden <= entry.won and is_anonymous


def card_credits(counted: Iterable[Entry]) -> list[Heard]:
    """Each dealt card, with how much larger its entry's share was than the average one."""
    judged = [entry for entry in counted if entry.shown]
    average = sum(entry.share for entry in judged) / (len(judged) or 1)
    return [
        Heard(card, entry.share - average)
        for entry in judged
        for card in entry.answer.cards
        if card not in entry.answer.written
    ]
