"""A server's memory: unheard cards come first, and computers favour those that have won."""

import re

import pytest

from bot.store import heard_cards
from tests.support.decks import MANAGER, bring, sheet
from tests.support.players import hand, king, lay_all, past_result, sentences

ANSWERS = 60


@pytest.fixture
async def admin(world, friends):
    admin = world.friend("Admin", permissions=MANAGER)
    await bring(admin, "moose", sheet("moose", answers=ANSWERS))
    return admin


def prompt(world):
    return re.search(r"Prompt \d+ of \w+", world.board.text)[0]


def in_hands(friends):
    return {card for friend in friends for card in hand(friend.view)}


async def play(world, friends, rounds):
    """Play out a game. Returns its prompts, and its answers as they were read."""
    prompts, answers = [], []
    for _round in range(rounds):
        prompts.append(prompt(world))
        ruler = king(world, friends)
        await lay_all(world, friends)
        await ruler.tap("Read all")
        answers += [text.partition(": ")[2][:-1].capitalize() for text in sentences(world).values()]
        await ruler.tap("A")
        await past_result(world)
    assert "final standings" in world.board
    return prompts, answers


async def test_the_unheard_come_first_over_restarts_channels_and_mixes(world, friends, admin):
    await bring(admin, "copy", sheet("moose", answers=ANSWERS + 1).replace(b",moose", b",MOOSE"))
    await world.start("rackare", friends, decks="moose", rounds=4)
    dealt = in_hands(friends)
    prompts, answers = await play(world, friends, 4)
    await world.restart()
    world.channel = world.guild.create_text_channel("other")
    await world.start("rackare", friends, decks="copy", rounds=8)
    assert not {card.capitalize() for card in in_hands(friends)} & {*dealt, *answers}
    later, _answers = await play(world, friends, 8)
    assert len({*prompts, *later}) == 12

    await world.start("rackare", friends, decks="moose", rounds=3)
    assert (await play(world, friends, 3))[0] == prompts[:3]


async def test_then_come_those_that_were_dealt_or_heard_longest_ago(world, friends, admin):
    first = []
    for _game in range(3):  # Each uses 21 cards, and the two that replace those played.
        await world.start("rackare", friends, decks="moose", rounds=1)
        first.append((in_hands(friends), set((await play(world, friends, 1))[1])))
    (dealt, played), (second, _played), (third, _played) = first
    assert dealt & second == second & third == played & third == set()
    assert len(dealt & third) == 3 * 23 - 2 - ANSWERS


async def test_what_is_heard_while_a_lobby_is_open_counts_at_its_deal(world, friends, admin):
    waiting, others = world.channel, [world.friend(name) for name in "XYZ"]
    await others[0].slash("rackare start", decks="moose")
    world.channel = world.guild.create_text_channel("other")
    await world.start("rackare", friends, decks="moose", rounds=4)
    _prompts, answers = await play(world, friends, 4)
    world.channel = waiting
    for guest in others[1:]:
        await guest.click(world.board, "Join")
    await others[0].click(world.board, "Deal")
    assert not in_hands(others) & set(answers)


async def test_a_card_counts_as_heard_again_once_it_is_read_and_no_sooner(world, friends, admin):
    await world.start("rackare", friends, decks="moose")
    await lay_all(world, friends)
    await friends[0].tap("Next")
    latest = await heard_cards.latest(world.env.bot.services.database, world.guild.id)
    assert latest == 1 + 21 + 1  # the prompt, the hands, and the one that was read


async def test_the_memory_has_a_limit_and_no_text(world, friends, admin, monkeypatch):
    monkeypatch.setattr(heard_cards, "REMEMBERED", 4)
    await world.start("rackare", friends, decks="moose", rounds=4)
    await play(world, friends, 4)
    rows = [line for line in (await world.dump()).splitlines() if b'INTO "heard_cards"' in line]
    heard = [row for row in rows if not row.endswith(b",0,0,0.0);")]  # The others are still new.
    assert 4 <= len(heard) <= 6
    assert not any(b"oose" in row for row in rows)


async def test_a_computer_plays_the_card_that_has_been_winning(world, friends, admin):
    database, best = world.env.bot.services.database, {f"moose {n}" for n in range(0, ANSWERS, 2)}
    cards = [f"moose {n}" for n in range(ANSWERS)]
    await heard_cards.note_heard(database, world.guild.id, [(card, None) for card in cards])
    await heard_cards.note_heard(database, world.guild.id, [(card, 2) for card in best])
    played = []
    for _game in range(6):
        await world.start("rackare", friends[:2], decks="moose", computers=1, rounds=1)
        [[mine]] = (await lay_all(world, friends[:2])).values()
        await friends[0].tap("Read all")
        read = {text.partition(": ")[2][:-1].lower() for text in sentences(world).values()}
        played += read - {mine.lower()}
        await friends[0].tap("A")
    assert len(played) == 6
    assert set(played) <= best
