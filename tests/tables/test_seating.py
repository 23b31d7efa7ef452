"""People who leave, join late and come back."""

import discord
import pytest

from tests.support.people import MINUTE, nothing_changes, refused, run_out
from tests.support.players import (
    hand,
    king,
    king_round,
    lay,
    lay_all,
    letter_of,
    past_result,
    points,
    racko_turn,
    sentences,
    whose_turn,
)


async def test_the_king_leaves_in_mid_reading_and_the_vote_gives_the_point(world):
    ada, bo, cy, di = friends = world.friends(4)
    await world.start("rackare", friends)
    laid = await lay_all(world, friends)
    await ada.tap("Next")
    await ada.slash("rackare leave")
    assert list(sentences(world)) == ["A", "B", "C"]
    for voter, author in ((bo, di), (cy, di), (di, bo)):
        await voter.react(world.board, letter_of(world, laid[author]))
    await world.wait(5)
    await past_result(world)
    assert [points(world.board, friend) for friend in friends] == [0, 0, 0, 1]
    assert king(world, friends) is bo


async def test_the_king_leaves_before_the_reading_and_the_others_vote(world):
    ada, *rest = friends = world.friends(4)
    await world.start("rackare", friends)
    await ada.slash("rackare leave")
    for friend in rest:
        await lay(friend)
    assert "you vote" in world.board


async def test_the_reading_starts_at_once_when_the_last_writer_leaves_instead(world):
    _ada, *early, ed = friends = world.friends(5)
    await world.start("rackare", friends)
    for friend in early:
        await lay(friend)
    await ed.slash("rackare leave")
    assert "All 3 are in" in world.board


async def test_one_of_three_leaves_and_play_goes_on_when_another_joins(world):
    ada, bo, cy, di = world.friends(4)
    await world.start("rackare", [ada, bo, cy])
    await king_round(world, [ada, bo, cy], favourite=bo)
    await cy.slash("rackare leave")
    assert "Paused" in world.board
    with nothing_changes(world):
        await world.wait(MINUTE)
    await di.click(world.board, "Join")
    assert "Paused" not in world.board
    assert [points(world.board, friend) for friend in (ada, bo, di)] == [0, 1, 0]
    await king_round(world, [ada, bo, di], favourite=di)
    assert points(world.board, di) == 1


async def test_a_round_being_read_is_finished_before_the_pause(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    laid = await lay_all(world, friends)
    await ada.tap("Next")
    await cy.slash("rackare leave")
    assert "Paused" not in world.board
    await ada.tap("Next")
    await ada.tap(letter_of(world, laid[bo]))
    await past_result(world)
    assert points(world.board, bo) == 1
    assert "Paused" in world.board


@pytest.mark.parametrize(("people", "computers", "paused"), [(3, 1, False), (2, 3, True)])
async def test_computers_fill_seats_but_are_no_company(world, people, computers, paused):
    friends = world.friends(people)
    await world.start("rackare", friends, computers=computers)
    await friends[-1].slash("rackare leave")
    assert ("Paused" in world.board) is paused


async def test_after_a_late_join_nobody_is_king_twice_before_all_have_been_once(world):
    *friends, ed = everyone = world.friends(5)
    await world.start("rackare", friends)
    kings = [king(world, friends)]
    await king_round(world, friends)
    await ed.click(world.board, "Join")
    assert len(hand(ed.view)) == 7
    assert "Ed" in world.board.text.split("Waiting for")[1].splitlines()[0]
    for _round in range(5):
        kings.append(king(world, everyone))
        await king_round(world, everyone)
    assert kings == [*everyone, everyone[0]]


async def test_a_player_with_four_points_comes_back_to_them_and_the_same_hand(world):
    *rest, ed = friends = world.friends(5)
    await world.start("rackare", friends)
    for _round in range(4):
        await king_round(world, friends, favourite=ed)
    cards = hand(ed.view)
    await ed.slash("rackare leave")
    for friend in rest:
        await lay(friend)
    await run_out(world)
    await past_result(world)
    await ed.slash("rackare join")
    assert points(world.board, ed) == 4
    assert hand(ed.view) == cards
    assert len(cards) == 7


async def test_a_leaver_needs_a_free_seat_to_come_back(world):
    ada, bo, cy = world.friends(3)
    await world.start("rackare", [ada, bo], computers=18)
    await bo.slash("rackare leave")
    await cy.slash("rackare join")
    assert "table is full" in await refused(world, bo.slash("rackare join"))


async def test_a_latecomer_to_racko_waits_for_the_rematch(world):
    *friends, cy = world.friends(3)
    await world.start("racko", friends)
    assert "rematch" in await refused(world, cy.slash("racko join"))


async def test_joining_needs_the_right_to_use_commands(world):
    *friends, di = world.friends(4)
    mute = discord.PermissionOverwrite(use_application_commands=False)
    world.channel = world.guild.create_text_channel("club", overwrites={di.member: mute})
    await world.start("rackare", friends)
    assert "Use Application Commands" in await refused(world, di.click(world.board, "Join"))


async def test_a_computer_plays_a_leavers_rack_and_the_last_person_wins_by_forfeit(world):
    friends = world.friends(3)
    await world.start("racko", friends, computers=1)
    leaver = whose_turn(friends)
    await leaver.slash("racko leave")
    assert f"-# {leaver.name} " in world.board
    quitter, last = (friend for friend in friends if friend is not leaver)
    for _turn in range(3):
        await racko_turn(whose_turn([quitter, last]))
    await quitter.click(await quitter.slash("racko leave"), "Leave")
    [result] = await world.results()
    assert [player.user_id for player in result.players if player.won] == [last.id]


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_the_next_person_hosts_when_the_host_leaves(world, game):
    ada, bo, cy, di = world.friends(4)
    await ada.slash(f"{game} start")
    for friend in (bo, cy, di):
        await friend.click(world.board, "Join")
    await ada.click(world.board, "Leave")
    assert "Bo (host)" in world.board
    await bo.click(world.board, "Add computer")
    await bo.slash(f"{game} deal")
    await bo.slash(f"{game} leave")
    assert "Ask Cy" in await refused(world, di.click(world.board, "Pause"))


async def test_a_lobby_closes_when_its_last_person_leaves(world):
    ada, bo = world.friends(2)
    await ada.slash("racko start", computers=2)
    assert "no result" in await ada.click(world.board, "Leave")
    assert "Bo (host)" in await bo.slash("rackare start")


async def test_when_the_only_votes_are_for_ones_own_the_king_picks_among_all(world):
    ada, bo, cy, _di = friends = world.friends(4)
    await world.start("rackare", friends, mode="democracy")
    laid = await lay_all(world, friends)
    await ada.tap("Read all")
    letters = {writer: letter_of(world, cards) for writer, cards in laid.items()}
    for writer in (bo, cy):
        await writer.react(world.board, letters[writer])
    await run_out(world)
    assert "The King picks among A, B, C" in world.board
    await ada.tap(letters[bo])
    assert [points(world.board, friend) for friend in friends] == [0, 1, 0, 0]
