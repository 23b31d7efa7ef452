"""A button that the bot no longer knows shows the game as it is now, or says that it is over."""

import pytest

from tests.support.decks import MANAGER, start_adult_game
from tests.support.people import leave, refused
from tests.support.players import hand, rack

OF_A_TABLE = [
    "table:{id}:choose:bonus",  # an action that is gone
    *("table:{id}:type", "table:{id}:rematch", "table:{id}:form:1"),  # too few arguments
    "table:{id}:deal:7:twice",  # too many
    *("table:{id}:move:draw:x", "table:{id}:terms:x:gone", "table:{id}:review:x"),  # other types
    *("table:{id}:own:polish", "table:{id}:form:1:polish"),  # something that the game lacks
]
OF_NO_TABLE = [
    "table:not an id at all",
    *(f"{prefix}:gone" for prefix in ("lottery", "start", "thread", "daily", "help", "settings")),
    *("scores:gone", "decks:gone"),
]
UNKNOWN = OF_A_TABLE + OF_NO_TABLE


async def tap(friend, screen, custom_id):
    """Tap a button with this id, as if the message had one."""
    table_id = next(iter(screen.buttons.values()))["custom_id"].split(":")[1]
    data = {"custom_id": custom_id.format(id=table_id), "component_type": 2}
    result = friend.send_data(screen.stored, data)
    await friend.world.env.settle()
    assert result.acknowledged
    await friend.world.wait(0.1)  # There is a limit to the taps in a second.
    return friend.world.answer(result)


async def test_from_the_lobby_to_the_end_it_shows_the_game_and_changes_nothing(world):
    ada, bo, cy = world.friends(3)
    await ada.slash("racko start")
    await bo.click(lobby := world.board, "Join")
    for custom_id in [*UNKNOWN, "table:{id}:type:nonsense"]:
        answer = await refused(world, tap(ada, lobby, custom_id))
        assert ("Ada (host), Bo" in answer, "out of date" in answer) == (True, True), custom_id
        assert not answer.buttons

    await ada.click(lobby, "Deal")
    for custom_id in UNKNOWN:
        assert rack(await refused(world, tap(bo, lobby, custom_id))) == rack(bo.dms[-1])
        watched = await refused(world, tap(cy, lobby, custom_id))
        assert ("Rack-O · hand 1" in watched, rack(watched)) == (True, []), custom_id

    assert rack(await refused(world, tap(bo, lobby, "table:{id}:propose:polish")))

    await leave(bo)
    for custom_id in OF_A_TABLE:
        standings = await refused(world, tap(cy, lobby, custom_id))
        assert "Ada wins, as the only one still playing" in standings, custom_id
    for custom_id in OF_NO_TABLE:
        assert "out of date. /help" in await refused(world, tap(cy, lobby, custom_id))
    await ada.click(await tap(ada, lobby, "table:{id}:rematch"), "Rematch")
    assert "Deal" in world.board.buttons


async def test_in_a_dm_the_message_turns_into_the_players_view(world):
    ada, *_others = friends = world.friends(3)
    await world.start("rackare", friends)
    bo = friends[1]
    cards = hand(bo.view)
    assert hand(await tap(bo, bo.dms[-1], UNKNOWN[0])) == cards != []
    assert (len(bo.dms), bo.ephemerals, ada.ephemerals) == (1, [], [])


@pytest.mark.parametrize("action", ["options", "preset:hand", "typed"])
async def test_a_private_message_cannot_change_the_options(world, action):
    [ada] = world.friends(1)
    await ada.slash("racko start")
    panel = await tap(ada, world.board, UNKNOWN[0])
    panel.buttons = world.board.buttons
    assert "out of date" in await refused(world, tap(ada, panel, f"table:{{id}}:{action}"))


async def test_it_shows_no_adult_card_once_the_channel_is_not_age_restricted(world):
    friends = world.friends(3)
    await start_adult_game(world, friends)
    board = world.board
    await world.restrict_age(False)
    for friend in (friends[1], world.friend("Di")):
        answer = await tap(friend, board, UNKNOWN[0])
        assert ("age-restricted" in answer, "chili" in answer) == (True, False)


async def test_it_speaks_swedish(world):
    admin = world.friend("Admin", permissions=MANAGER)
    await admin.slash("settings", language="sv")
    await admin.slash("racko start")
    assert "Den knappen är för gammal" in await tap(admin, world.board, UNKNOWN[0])


async def test_a_game_that_has_ended_with_no_result_is_said_to_be_over(world):
    [ada] = world.friends(1)
    lobby = await ada.slash("racko start")
    await ada.slash("racko stop")
    assert "That game is over" in await refused(world, tap(ada, lobby, UNKNOWN[0]))


async def test_a_private_message_of_no_table_is_left_as_it_is(world):
    ada, _bo = friends = world.friends(2)
    await world.start("racko", friends)
    page = await ada.slash("scores daily")
    answer = await tap(ada, page, "scores:gone")
    assert (answer.id != page.id, rack(answer)) == (True, rack(ada.dms[-1]))
