"""Players' names: told apart, kept up with nicknames, and in any script."""

import pytest

from tests.support.people import leave
from tests.support.players import finish_racko, king, lay_all, racko_turn, whose_turn
from tests.support.world import Friend


def nicknamed(world, username, nickname):
    return Friend(world, world.guild.add_member(world.env.create_user(username), nick=nickname))


def rename(world, friend, nickname):
    world.env.backend.get_guild(world.guild.id).members[friend.id].nick = nickname


async def test_two_players_of_one_name_are_told_apart_from_the_lobby_to_the_standings(world):
    friends = [nicknamed(world, *names) for names in (("ax", "Alex"), ("al_92", "alex"))]
    friends.append(world.friend("Alex"))
    await world.start("racko", friends, hands_played=1)
    assert "Alex 0 · alex (al_92) 0 · Alex (2) 0" in world.board
    await finish_racko(world, friends)
    await world.restart()
    [result] = await world.results()
    assert [player.name for player in result.players] == ["Alex", "alex (al_92)", "Alex (2)"]
    assert all(player.name in world.board for player in result.players)


async def test_the_longest_names_stay_apart_and_grow_no_longer(world):
    friends = [nicknamed(world, "u" * 31 + letter, "N" * 32) for letter in "abc"]
    await world.start("racko", friends)
    await leave(friends[0])
    await leave(friends[1])
    [result] = await world.results()
    names = {player.name for player in result.players}
    assert (len(names), max(map(len, names))) == (3, 32)


async def test_namesakes_who_never_met_are_told_apart_on_the_leaderboard(world):
    first, second, bo = world.friend("Alex"), world.friend("Alex"), world.friend("Bo")
    for alex in (first, second):
        await world.start("racko", [alex, bo])
        await leave(bo)
    board = await bo.slash("scores leaderboard")
    assert all(f"Alex (<@{alex.id}>)" in board for alex in (first, second))
    assert not board.pings


async def test_a_nickname_follows_at_the_next_tap_in_the_server_and_a_dm_does_not_undo_it(world):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends)
    rename(world, bo, "Bosse")
    await racko_turn(whose_turn(friends))
    assert "Bosse" not in world.board
    await bo.slash("racko board")
    assert "Bosse 0" in world.board
    assert "Bosse 0" in ada.view
    for _turn in range(2):
        await racko_turn(whose_turn(friends))
    await world.restart()
    assert "Bosse 0" in world.board

    rename(world, ada, "Bosse")
    await ada.click(world.board, "My cards")
    assert "Bosse (Ada) 0 · Bosse 0" in world.board


async def test_a_new_nickname_waits_for_a_vote_to_end(world):
    friends = world.friends(3)
    await world.start("rackare", friends, mode="democracy")
    await lay_all(world, friends)
    await king(world, friends).tap("Read all")
    rename(world, friends[1], "Bosse")
    await friends[1].click(world.board, "My cards")
    assert "Bosse" not in world.board


@pytest.mark.parametrize("name", ["דנה", "علي", "Sam \u0667"])
async def test_a_name_from_right_to_left_is_isolated_wherever_it_stands(world, name):
    dana, bo = friends = [world.friend(name), world.friend("Bo")]
    await world.start("racko", friends, hands_played=1)
    seen = [
        world.board,
        bo.view,
        await bo.click_late(await dana.click(world.board, "More"), "Pause"),
    ]
    await finish_racko(world, friends)
    seen += [await bo.slash(f"scores {view}") for view in ("leaderboard", "history")]
    seen += [await bo.slash("scores player", player=dana.member), *world.screens()]
    for text in (" ".join([screen.text, *screen.alts]) for screen in seen):
        assert 0 < text.count(name) == text.count(f"\u2068{name}\u2069"), text
        assert "\u2068Bo" not in text


async def test_a_persian_word_keeps_its_non_joiner_in_a_name_and_a_card(world):
    word = "می" + "\u200c" + "خواهم"
    await world.friend(word).slash("racko start")
    assert word in world.board
    assert word in await world.friend("Bo").slash("decks add", card=word)
