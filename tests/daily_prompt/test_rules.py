"""The daily prompt's rules, as pure functions, and its count in a database."""

from collections import Counter

import pytest

from benchmarks import daily_count
from benchmarks.daily_count import ALLOWED, FIRST_DAY, add_round
from bot.daily_prompt import answering, queries, rules, turning, voting
from bot.daily_prompt.model import Answer, Entry, Player, PoolCard, Round
from bot.days import Calendar
from bot.decks.removed import Removed
from bot.store.database import Database
from bot.tables.table import Person

ROUND = Round(1, 1, 1, FIRST_DAY, "seed", "___ and ___.", 2, adult=False)
POOL = [PoolCard(f"card {n}") for n in range(30)]


def texts(cards):
    return [card.text for card in cards]


def test_hands_differ_until_the_pool_runs_out_and_then_are_still_whole():
    hands = [texts(rules.hand(ROUND, POOL, number, Removed())) for number in range(50)]
    assert len({card for hand in hands[:4] for card in hand}) == 28
    assert {len(set(hand)) for hand in hands} == {7}
    assert len(set(map(tuple, hands))) == 50


def test_a_removed_card_is_replaced_and_the_rest_of_the_hand_stays():
    hand = texts(rules.hand(ROUND, POOL, 0, Removed(hidden=("card 2",))))
    assert hand[:6] == [f"card {n}" for n in (0, 1, 3, 4, 5, 6)]
    assert hand == texts(rules.hand(ROUND, [*POOL[:2], PoolCard(""), *POOL[3:]], 0, Removed()))


def test_a_card_goes_in_the_next_blank_or_replaces_the_last():
    player = Player(1, 1, 1, "Ada", 0)
    for card, is_written in (("a", True), ("a", True), ("b", True), ("c", False), ("c", False)):
        player = rules.with_card(ROUND, player, card, is_written=is_written)
    assert player.answer == Answer(("a", "c"), written=("a",))


def test_equal_answers_become_one_entry_in_the_dealt_words_and_computers_fill_the_screen():
    answers = [Answer(("A GOAT!",), ("A GOAT!",)), Answer(("a goat",)), Answer(("a yak",))]
    spares = [Answer((card,)) for card in ("a yak", "a newt", "a cod", "a hen")]
    entries = rules.entries(ROUND, answers, spares)
    assert {entry.answer for entry in entries} == {*answers[1:], *spares[:3]}


def test_computers_favour_the_cards_that_have_done_well():
    pool = [card._replace(appeal=40 * (at % 7 == 3)) for at, card in enumerate(POOL[:28])]
    answers = list(rules.computer_answers(ROUND, pool, Removed()))[:4]
    assert [answer.cards[0] for answer in answers] == ["card 3", "card 10", "card 17", "card 24"]


def test_entries_are_ranked_by_share_then_votes_then_hidings_then_lot():
    counts = [(2, 2, 0), (1, 1, 0), (9, 10, 0), (1, 2, 0), (1, 2, 0), (1, 2, 1), (0, 0, 0)]
    lots = [9, 8, 7, 1, 2, 0, 0]
    entries = [
        Entry(Answer((str(at),)), lots[at], won=won, shown=shown, hidden=hidden)
        for at, (won, shown, hidden) in enumerate(counts)
    ]
    ranked = rules.ranked(entries[::-1])
    assert [entry._replace(place=None) for entry in ranked] == entries
    assert [entry.place for entry in ranked] == list(range(1, 8))


@pytest.fixture
async def database(tmp_path):
    async with await Database.open(tmp_path / "rackbot.db") as database:
        yield database


async def test_thirty_players_see_every_answer_about_equally_often(database):
    await daily_count.play_day(database, 1, players=30, turnout=1)
    [round_] = await queries.rounds_in(database, 1)
    shown = Counter(entry.shown for entry in await queries.entries(database, round_.id))
    assert shown.total() == 30
    assert set(shown) <= {11, 12, 13}


@pytest.mark.slow
async def test_the_winner_is_nearly_always_among_the_best_fifth():
    days = await daily_count.play_days(40, players=30, turnout=1)
    assert sum(day.true_place < 6 for day in days) >= 36


async def test_a_visit_takes_sqlite_as_many_steps_with_a_thousand_answers_as_with_twenty(database):
    steps = Counter()
    for size in (20, 1000):
        voted = await add_round(database, size, size, FIRST_DAY, size)
        await turning.advance(database, size, FIRST_DAY + 1, ALLOWED)
        await add_round(database, size, size, FIRST_DAY + 1, size)
        await database._connection.set_progress_handler(lambda n=size: steps.update([n]), 1)
        today = (await turning.advance(database, size, FIRST_DAY + 1, ALLOWED)).answering
        while ballot := await voting.next_ballot(database, voted, 5000, ALLOWED):
            await voting.vote(database, voted, 5000, ballot.keys[0], ALLOWED)
        player, _hand = await answering.seat(
            database, today, Person(5000, "", hash=5000), Removed()
        )
        await answering.play(database, today, player, Calendar(), now=0)
        await queries.entries(database, voted.id, most=11)
        await database._connection.set_progress_handler(None, 1)
    assert 1000 < steps[1000] < 1.2 * steps[20]
