"""A button that the bot no longer knows shows the game as it is now, or says that it is over."""

import pytest

from tests.support.decks import MANAGER, start_adult_game
from tests.support.people import leave, refused
from tests.support.players import hand, rack

UNKNOWN = [
    "table:{id}:choose:bonus",  # an action that is gone
    "table:{id}:type",  # too few arguments
    "table:{id}:rematch",
    "table:{id}:deal:7:twice",  # too many
    "table:{id}:own:polish",  # something that the game does not have
    "table:{id}:not an id at all",
    "lottery:draw",  # a prefix that is gone
]


async def tap(friend, screen, custom_id):
    """Tap a button with this id, as if the message had one."""
    table_id = next(iter(screen.buttons.values()))["custom_id"].split(":")[1]
    data = {"custom_id": custom_id.format(id=table_id), "component_type": 2}
    result = friend.send_data(screen.stored, data)
    await friend.world.env.settle()
    assert result.acknowledged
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

    await leave(bo)
    for custom_id in UNKNOWN[:5]:
        standings = await refused(world, tap(cy, lobby, custom_id))
        assert "Ada wins by forfeit" in standings, custom_id
    for custom_id in UNKNOWN[5:]:
        assert "That game is over" in await refused(world, tap(cy, lobby, custom_id))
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
    assert "Den knappen är inaktuell" in await tap(admin, world.board, UNKNOWN[0])
