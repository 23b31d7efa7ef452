"""The board's few buttons, and what **More** offers each person."""

import pytest

from tests.support.forms import MODERATOR
from tests.support.people import nothing_changes, refused, table_board
from tests.support.players import king_round, lay, lay_all


async def offered(friend):
    panel = await friend.click(friend.world.board, "More")
    assert panel.ephemeral
    return panel.enabled


@pytest.mark.parametrize(
    ("game", "buttons"),
    [("racko", ["My cards", "More"]), ("rackare", ["My cards", "Join", "More"])],
)
async def test_each_person_is_offered_just_what_they_may_do(world, game, buttons):
    ada, bo, _cy, spectator = friends = world.friends(4)
    mod = world.friend("Mod", permissions=MODERATOR)
    await world.start(game, friends[:3])
    assert list(world.board.buttons) == buttons
    with nothing_changes(world):
        assert await offered(ada) == ["Pause", "Play slower", "Rules", "Leave", "End game"]
        assert await offered(bo) == ["Rules", "Leave", "End game"]
        assert await offered(mod) == ["Pause", "Play slower", "Rules", "End game"]
        assert await offered(spectator) == ["Rules"]
        assert (await spectator.more("Rules")).text == (await bo.slash(f"{game} rules")).text


async def test_the_moment_adds_to_more_and_not_to_the_board(world):
    ada, bo, cy, _di = friends = world.friends(4)
    mod = world.friend("Mod", permissions=MODERATOR)
    await world.start("rackare", friends)
    await lay(bo)
    await lay(cy)
    assert list(world.board.buttons) == ["My cards", "Join", "More"]
    assert (await ada.more("Don't wait")).buttons == {}
    await ada.tap("Next")
    assert list(world.board.buttons) == ["😂 A", "My cards", "Join", "More"]
    assert ["Strike" in await offered(each) for each in (mod, ada)] == [True, False]


async def test_a_solo_game_has_no_clock_to_offer(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1)
    assert await offered(ada) == ["Rules", "End game"]


async def test_leave_asks_first_where_there_is_no_way_back(world):
    *_, cy = friends = world.friends(3)
    await world.start("racko", friends)
    question = await refused(world, cy.more("Leave"))
    assert "cannot come back" in question
    await cy.click(question, "Leave")
    assert "Cy 0 (has left)" in world.board


async def test_keep_playing_takes_the_question_away(world):
    ada, *_ = friends = world.friends(3)
    await world.start("rackare", friends)
    await lay_all(world, friends)
    question = await ada.more("End game")
    assert question.enabled == ["Last round", "Abandon", "Keep playing"]
    answer = await refused(world, ada.click(question, "Keep playing"))
    assert (answer.id, answer.buttons) == (question.id, {})


async def test_a_list_that_is_out_of_date_confirms_nothing_that_did_not_happen(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    running = await ada.click(world.board, "More")
    await ada.more("Pause")
    in_pause = await ada.click(world.board, "More")
    await bo.click(world.board, "Resume")
    assert "only while" in await refused(world, ada.click(in_pause, "Add computers"))
    await cy.more("Leave")
    assert "too few players" in await ada.click(running, "Pause")


async def test_a_game_that_is_won_cannot_be_said_to_end_with_no_winner(world):
    ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends, haiku=True, points_target=1)
    await king_round(world, friends, cy)
    for friend in (ada, bo):
        question = await friend.more("End game", table_board(world))
        assert question.enabled == ["Finish now", "Keep playing"]
        await friend.click(question, "Finish now")
    assert "Cy wins" in world.board
