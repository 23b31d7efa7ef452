"""No message, picture, id, order, timing or log record depends on another player's secret.

Each script is played, and then played again for each observer with the secrets changed: see
`tests.support.twins`. A script taps by slot, number and letter, so it fits any cards. A card
that is shown in the end is the same in both games, so scripts stop with some still hidden.
"""

import re
from dataclasses import replace
from itertools import product

import pytest

from bot.decks import shipped
from bot.decks.model import Symbol
from bot.games.racko.game import Racko
from tests.support import planted_leaks as leaks
from tests.support.decks import PLAIN
from tests.support.eavesdropping import Recording
from tests.support.forms import MODERATOR, strike, write
from tests.support.people import run_out
from tests.support.players import (
    hand,
    king,
    laugh,
    lay,
    lay_all,
    letter_of,
    past_result,
    rack,
    read_out,
    whose_turn,
)
from tests.support.rackare_variants import (
    call_haiku,
    start_as_pros,
    use_prompts,
    vote_for_poets,
    write_poems,
)
from tests.support.twins import LeakError, check, wrap
from tests.support.world import World

WORDS = ["".join(letters) for letters in product("bdfgklmnps", "aeiou", "lmnst")]
ANSWERS = tuple(f"{word} h{'m' * (n % 40)} {word[::-1]}" for n, word in enumerate(WORDS))


@pytest.fixture(autouse=True)
def _unlike_cards(monkeypatch):
    """Answers that differ in their words and their length, so that a leak of either shows."""
    monkeypatch.setattr(shipped, "load", lambda _name: replace(PLAIN, answers=ANSWERS))


def reject_an_edit(world):
    """Have Discord reject the next edit of an answer, which the bot logs."""
    world.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000)


async def stop(world, game, how, proposer, *backers):
    await proposer.click(await proposer.slash(f"{game} stop"), how)
    for friend in backers:
        await friend.click(world.screens()[-1], "Agree")


async def draw_and_keep(friend, slot):
    await friend.tap("Draw", str(rack(friend.view)[slot]))


async def take(friend, slot):
    [label] = [label for label in friend.view.buttons if label.startswith("Take")]
    await friend.tap(label, str(rack(friend.view)[slot]))


async def racko_opening(world, monkeypatch):
    """Two players each draw a card and keep it."""
    friends = world.friends(2)
    await world.start("racko", friends)
    for slot in (2, 7):
        await draw_and_keep(whose_turn(friends), slot)


def one_swap_from_racko(start, *args):
    """Deal so that the first seat wins by taking the discard for its first slot."""
    state = start(*args)
    hand = state.hand
    lowest, *middle, highest = sorted([*hand.racks[0], *hand.discards])
    racks = ((highest, *middle), *hand.racks[1:])
    return replace(state, hand=replace(hand, racks=racks, discards=(lowest,), turn=0))


async def racko_match(world, monkeypatch):
    """A hand is won. The next has every kind of turn, and the match is stopped in it."""
    ada, bo, _cy = friends = world.friends(3)
    await world.start("racko", friends, hints=True)
    await take(ada, 0)
    assert "hand 2" in world.board
    await bo.click(world.board, "My cards")
    for slot in range(3):
        mover = whose_turn(friends)
        await mover.tap("Hint")
        await draw_and_keep(mover, slot)
    reject_an_edit(world)
    await take(whose_turn(friends), 9)
    await world.restart()
    mover = whose_turn(friends)
    await mover.tap("Draw", "Hint")
    await mover.tap(next(label for label in mover.view.enabled if label.startswith("Discard")))
    await world.wait(90)
    await whose_turn(friends).tap("Draw")
    await stop(world, "racko", "Finish now", ada, bo)
    assert "final standings" in world.board


async def rackare_opening(world, monkeypatch):
    """Three players write, and the King reads two of the sentences."""
    ada, *_writers = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay_all(world, friends)
    await ada.tap("Next", "Next")


async def rackare_round(world, monkeypatch):
    """The opening, and then the King reads the last sentence and picks the first."""
    await rackare_opening(world, monkeypatch)
    ada, *_writers = world.people.values()
    await ada.tap("Next", "A")
    await past_result(world)


async def rackare_with_a_king(world, monkeypatch):
    """A round, a confession and a trade. The game is stopped in the next round's reading."""
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends, computers=1)
    await bo.click(world.board, "My cards")
    await cy.tap("7", "Undo")
    laid = await lay_all(world, friends)
    reject_an_edit(world)
    await ada.tap("Next", "Read all")
    await ada.tap(letter_of(world, laid[cy]))
    await past_result(world)
    await di.tap("Confess", "5", "Confess 1 card")
    await cy.tap("Trade", "6", "Trade 1 card")
    await lay_all(world, friends)
    await king(world, friends).tap("Next")
    await world.restart()
    await cy.slash("rackare board")
    await stop(world, "rackare", "Abandon", ada, bo, cy)
    assert "no result" in world.board


async def rackare_by_vote(world, monkeypatch):
    """A Swap, a vote in which one author first backs their own sentence, and a haiku."""
    await use_prompts(world, monkeypatch, symbol=Symbol.SWAP)
    ada, bo, cy, _di = friends = world.friends(4)
    await start_as_pros(world, friends, mode="democracy", computers=1)
    for friend in (ada, bo, cy):
        await friend.tap("4")
    await world.wait(60)
    await lay_all(world, friends)
    await ada.tap("Read all")
    for letter in "BCA":
        for friend in friends:
            await friend.react(world.board, letter)
    await world.wait(5)
    await past_result(world)
    await call_haiku([ada, bo, cy])
    await write_poems(friends)
    await vote_for_poets(world, {ada: bo})
    await run_out(world)
    assert "final standings" in world.board


async def rackare_with_laughs(world, monkeypatch):
    """All laugh at every sentence, their own too, and a spectator at one. The game then ends.

    So the losing sentences are level in the result, and one is the crowd favourite.
    """
    ada, *_writers = friends = world.friends(5)
    await world.start("rackare", friends, rounds=1)
    await read_out(world, friends)
    for letter in "ABCD":
        await laugh(friends[::2], letter)
        for friend in friends[1::2]:
            await friend.tap(f"😂 {letter}")
    await laugh([world.friend("Zed")], "A")
    await ada.tap("A")
    assert "Crowd favourite" in world.board
    await ada.click(await ada.slash("scores best", sort="laughs"), "Share")
    for friend in friends:
        await ada.slash("scores player", player=friend.member)


VOTERS_FOR_B = {}
"""Their names, by the path that a game shares with its twins."""


async def rackare_with_split_votes(world, monkeypatch):
    """Two players vote for a losing sentence, which in the first game is by one of them."""
    friends = world.friends(5)
    await world.start("rackare", friends, mode="democracy", rounds=1)
    letters = await read_out(world, friends)
    authors = [friend.name for friend, letter in letters.items() if letter in "AB"]
    for_b = VOTERS_FOR_B.setdefault(world.path, authors)
    for friend in friends:
        await friend.react(world.board, "B" if friend.name in for_b else "A")
    await world.friend("Zed").react(world.board, "D")
    await world.wait(5)
    assert "Crowd favourite" in world.board


async def rackare_with_a_strike(world, monkeypatch):
    """A sentence is struck during the reading, and the winner in the next round."""
    ada, *_writers = friends = world.friends(5)
    moderator = world.friend("Mod", permissions=MODERATOR)
    await world.start("rackare", friends)
    await read_out(world, friends)
    await strike(moderator, "B ·")
    await ada.tap("A")
    await past_result(world)
    await strike(moderator, "Round 1")


async def test_a_racko_deal_gives_no_card_away(tmp_path):
    await check(tmp_path, racko_opening, "Ada", "Bo")


async def test_a_racko_match_gives_no_card_away(tmp_path, monkeypatch):
    wrap(monkeypatch, Racko, "start", one_swap_from_racko)
    lines = await check(tmp_path, racko_match, "Ada", "Bo")
    assert {line.partition(":")[0] for line in lines} == {
        "the channel",
        "Bo's DM",
        "Bo's ephemerals",
        "the log",
    }


async def test_a_round_with_a_king_gives_no_hand_and_no_losing_author_away(tmp_path):
    await check(tmp_path, rackare_with_a_king, "Ada", "Bo")


async def test_a_vote_gives_no_hand_and_no_losing_author_away(tmp_path):
    await check(tmp_path, rackare_by_vote, "Cy")


@pytest.mark.parametrize("script", [rackare_with_laughs, rackare_with_split_votes])
async def test_laughs_votes_and_the_order_of_a_result_give_no_author_away(tmp_path, script):
    await check(tmp_path, script, "Ada", "Bo")


async def test_a_strike_gives_no_author_away(tmp_path):
    await check(tmp_path, rackare_with_a_strike, "Ada")


async def test_nothing_tells_a_written_card_from_a_dealt_one_until_the_pick(tmp_path, monkeypatch):
    received = []
    for writes in (False, True):
        async with World(tmp_path / f"{writes}.db") as world:
            recording = Recording(world, monkeypatch)
            ada, bo, cy = friends = world.friends(3)
            await world.start("rackare", friends)
            card = hand(bo.view)[0]
            await (write(bo, f"{card}.") if writes else bo.tap("1"))
            await bo.tap("Play")
            await lay(cy)
            await ada.tap("Next", "Next")
            received.append(
                [
                    re.sub(r"tap \d+|interaction_#\d+", "", line)
                    for line in recording.received_by("Ada")
                ]
            )
    assert received[0] == received[1]


PLANTED = [
    (leaks.low_card_on_the_board, racko_opening, "the channel"),
    (leaks.kept_card_in_the_turn_log, racko_opening, "the channel"),
    (leaks.shorter_deadline_for_a_better_rack, racko_opening, "the channel"),
    (leaks.seed_in_a_button_id, racko_opening, "Ada's DM"),
    (leaks.next_card_in_a_button_id, racko_opening, "Ada's DM"),
    (leaks.other_rack_in_a_pictures_bytes, racko_opening, "Ada's DM"),
    (leaks.other_rack_in_an_alt_text, racko_opening, "Ada's DM"),
    (leaks.drawn_card_in_the_log, racko_opening, "the log"),
    (leaks.hand_card_in_another_view, rackare_opening, "Ada's DM"),
    (leaks.first_word_of_a_card_in_another_view, rackare_opening, "Ada's DM"),
    (leaks.length_of_a_card_in_another_view, rackare_opening, "Ada's DM"),
    (leaks.unread_sentence_in_the_kings_view, rackare_opening, "Ada's DM"),
    (leaks.authors_seat_in_a_button_id, rackare_opening, "the channel"),
    (leaks.sentences_in_seat_order, rackare_opening, "the channel"),
    (leaks.authors_in_the_log, rackare_opening, "the log"),
    (leaks.losing_author_on_the_next_line, rackare_round, "the channel"),
    (leaks.vote_for_oneself_flagged_on_the_board, rackare_by_vote, "the channel"),
    (leaks.running_count_of_laughs_on_the_board, rackare_with_laughs, "the channel"),
    (leaks.level_sentences_in_seat_order, rackare_with_laughs, "the channel"),
    (leaks.crowd_favourite_with_its_author, rackare_with_laughs, "the channel"),
    (leaks.struck_author_on_the_board, rackare_with_a_strike, "the channel"),
    (leaks.result_without_votes_for_ones_own, rackare_with_split_votes, "the channel"),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "script", "where"), PLANTED, ids=[row[0].__name__ for row in PLANTED]
)
async def test_a_planted_leak_is_found_where_it_is(tmp_path, monkeypatch, plant, script, where):
    plant(monkeypatch)
    with pytest.raises(LeakError, match=f"\n{where}: "):
        await check(tmp_path, script, "Ada")
