"""The daily prompt's rules, as pure functions: dealing, answering, making entries and ranking."""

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
"""The most hands that a round's pool has cards for. Any further hands repeat cards."""
SHUFFLED_HANDS = 6
"""The pool's cards, least recently seen first, are shuffled in groups of this many hands.

In strict order, players could work out who holds which card.
"""
SCREEN_SIZE = 4
SCREENS = 3
COMPUTER_TRIES = 20
"""The most hands that computer players are dealt, to fill a ballot that has too few answers.

Each hand gives at most one answer, and is used up even if that answer is a duplicate.
"""


def deal_round(deck: Deck, memory: Memory | None, seed: str) -> tuple[Prompt, list[PoolCard]]:
    """Draw a daily round's prompt, and the pool of cards for its hands.

    The cards that the server has seen least recently, according to `memory`, are drawn first.
    """
    prompts, answers = freshness.piles(deck, memory, SHUFFLED_HANDS, seed)
    [prompt], _rest = draw(prompts, 1)
    cards, _rest = draw(answers, min(answers.size, POOL_HANDS * HAND_SIZE))
    appeal = memory.appeal if memory else {}
    # Buttons identify a card by its key, which ignores punctuation. So a pool cannot have both "an
    # A" and "an A+".
    pool = {key_of(deck.answers[at]): PoolCard(deck.answers[at], appeal.get(at, 0)) for at in cards}
    return deck.prompts[prompt], list(pool.values())


def hand(round_: Round, pool: Sequence[PoolCard], number: int, removed: Removed) -> list[PoolCard]:
    """Return hand `number`, which is that slice of seven cards from the pool.

    If cards were removed or the pool has run out, the hand is filled with random cards from the
    pool.
    """
    own = range(len(pool))[number * HAND_SIZE :][:HAND_SIZE]

    def places() -> Iterator[int]:
        yield from own
        shuffled = seeded_random(round_.seed, "hand", number).sample(range(len(pool)), len(pool))
        yield from (at for at in shuffled if at not in own)

    cards = (pool[at] for at in places())
    playable = (card for card in cards if card.text and not removed.has(card.text))
    return list(itertools.islice(playable, HAND_SIZE))


def with_card(round_: Round, player: Player, card: str, *, is_written: bool) -> Player:
    """Return the player with `card` in their answer's next blank, or its last if all are filled.

    Nothing changes if the card is already picked, or the answer has been submitted.
    """
    answer = player.answer
    if player.played or card in (answer.cards[-1:] if is_written else answer.cards):
        return player
    before = answer.cards[: round_.pick - 1]
    written = tuple(each for each in answer.written if each in before)
    answer = Answer((*before, card), (*written, card) if is_written else written)
    return player._replace(answer=answer, taken_out=False)


def with_edit(player: Player, blank: int, card: str) -> Player | None:
    """Return the player with their written card at index `blank` replaced by `card`.

    Returns None if that blank does not hold a written card.
    """
    cards, written = player.answer.cards, player.answer.written
    if blank not in range(len(cards)) or cards[blank] not in written:
        return None
    cards = put(cards, blank, card)
    written = tuple(each for at, each in enumerate(cards) if at == blank or each in written)
    return player._replace(answer=Answer(cards, written))


def without_answer(player: Player) -> Player:
    """Return the player with their answer cleared, because moderation has removed it.

    This sets `taken_out`, which makes their screen tell them so.
    """
    return player._replace(answer=Answer(), played=False, taken_out=True)


def lot(round_: Round, key: int, offered: int) -> int:
    """Return a random number that breaks ties in ordering the answer whose hash is `key`.

    It changes with `offered`, the number of ballots that have included the answer. It does not
    depend on the author, or on when the answer was sent.
    """
    return seeded_random(round_.seed, "lot", key, offered).getrandbits(62)


def entries(round_: Round, answers: Iterable[Answer], computers: Iterable[Answer]) -> list[Entry]:
    """Return one entry for each distinct answer, plus enough computers' answers to fill a ballot.

    If two answers have the same words, the one with fewer written cards is kept, or else the
    shorter.
    """
    by_key: dict[int, Answer] = {}
    for answer in sorted(answers, key=lambda a: (len(a.written), len("".join(a.cards)), a.cards)):
        by_key.setdefault(answer.key, answer)
    spares = iter(computers)
    while len(by_key) < SCREEN_SIZE and (spare := next(spares, None)):
        by_key.setdefault(spare.key, spare)
    return [Entry(answer, lot(round_, key, 0)) for key, answer in by_key.items()]


def computer_answers(round_: Round, pool: Sequence[PoolCard], removed: Removed) -> Iterator[Answer]:
    """Yield computer players' answers, each from a hand that was dealt to no person."""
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
    """True if a voter who has had `screens_so_far` ballots should get another of `size` entries.

    Only a first ballot may have just two entries, since a win between two says little.
    """
    return screens_so_far < SCREENS and size >= (3 if screens_so_far else 2)


def _standing(entry: Entry) -> tuple[float, int, int]:
    """Return a sort key that puts better entries first."""
    return -entry.share, -entry.won, entry.hidden


def ranked(unranked: Iterable[Entry]) -> list[Entry]:
    """Return the entries in order, with `place` set.

    They are ranked by the fraction of their ballots won, then by most votes, then by fewest hides,
    and then at random.
    """
    order = sorted(unranked, key=lambda each: (_standing(each), each.lot))
    return [entry._replace(place=place) for place, entry in enumerate(order, start=1)]


def is_tied(first: Entry, second: Entry) -> bool:
    return _standing(first) == _standing(second)


def is_runner_up(entry: Entry, losers: int) -> bool:
    """True if this top-three entry may be posted as a runner-up.

    Voters must have judged it, and not hidden it more often than picked it. A player-written entry
    needs several `losers` (people who answered and did not win): computers never write, so it would
    identify a sole loser as its author.
    """
    is_anonymous = losers > 1 or not entry.answer.written
    return entry.place != 1 and entry.shown > 0 and entry.hidden <= entry.won and is_anonymous


def card_credits(counted: Iterable[Entry]) -> list[Heard]:
    """Return each deck card in the answers that voters judged, with a score for the server's
    history.

    The score is its answer's win rate minus the average win rate of those answers. Player-written
    cards are left out.
    """
    judged = [entry for entry in counted if entry.shown]
    average = sum(entry.share for entry in judged) / (len(judged) or 1)
    return [
        Heard(card, entry.share - average)
        for entry in judged
        for card in entry.answer.cards
        if card not in entry.answer.written
    ]
