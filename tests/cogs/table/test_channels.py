"""Where a game is played: in a channel with chat, in a thread, and alone in a DM."""

import discord
import pytest

from tests.support.people import DAY, HOUR, chat, nothing_changes, open_thread, refused
from tests.support.players import king_round, lay, lay_all, racko_turn, whose_turn


async def test_the_next_move_brings_a_buried_board_down(world):
    ada, _bo = friends = world.friends(2)
    await world.start("racko", friends)
    with nothing_changes(world):
        await chat(world, ada)
    await racko_turn(whose_turn(friends))
    [board] = world.screens()
    assert board.id == world.channel.last_message.id
    assert all(f"/{board.id})" in friend.view.markdown for friend in friends)


async def test_a_word_or_two_does_not_move_the_board(world):
    _ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    before = world.board
    await chat(world, bo, messages=2)
    await lay(bo)
    assert world.board.id == before.id


async def test_the_board_stays_put_while_the_king_is_picking(world):
    ada, bo, _cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await lay_all(world, friends)
    await ada.tap("Read all")
    before = world.board
    await chat(world, bo)
    await world.friend("Di").slash("rackare join")
    assert "Di 0" in world.board
    assert world.board.id == before.id
    await ada.tap("A")
    assert world.board.id == world.channel.last_message.id


async def test_a_thread_holds_a_game_of_its_own(world):
    friends = world.friends(3)
    parent = world.channel
    await friends[0].slash("racko start")
    lobby = world.board
    world.channel = await open_thread(world)
    await world.start("rackare", friends, points_target=1)
    assert f"/{world.channel.id}/{world.board.id})" in friends[1].view.markdown
    await world.restart()
    await king_round(world, friends)
    [result] = await world.results()
    assert result.channel_id == world.channel.id
    assert [screen.text for screen in world.screens(parent)] == [lobby.text]


def channel_without(world, permission):
    denied = discord.PermissionOverwrite(**{permission: False})
    return world.guild.create_text_channel("strict", overwrites={world.guild.me: denied})


@pytest.mark.parametrize(
    ("game", "permission", "name"),
    [
        ("racko", "view_channel", "View Channel"),
        ("racko", "send_messages", "Send Messages"),
        ("rackare", "add_reactions", "Add Reactions"),
        ("rackare", "read_message_history", "Read Message History"),
    ],
)
async def test_start_names_a_missing_permission(world, game, permission, name):
    ada = world.friend("Ada")
    channel = channel_without(world, permission)
    assert name in await refused(world, ada.slash(f"{game} start", channel))
    assert "no game here" in await ada.slash(f"{game} board", channel)


async def test_start_names_the_permission_that_a_thread_needs(world):
    ada = world.friend("Ada")
    thread = await open_thread(world, channel_without(world, "send_messages_in_threads"))
    assert "Send Messages in Threads" in await refused(world, ada.slash("racko start", thread))


async def test_solo_racko_in_a_channel_has_no_clock_and_no_reminder(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=2)
    assert "<t:" not in world.board
    with nothing_changes(world):
        await world.wait(5 * HOUR)
    assert "You drew" in await ada.tap("Draw")


async def test_solo_racko_in_a_dm_is_dealt_at_once_and_plays_to_the_end(world):
    [ada] = world.friends(1)
    assert "Your turn" in await ada.slash_in_dm("racko start", hands_played=1)
    while "Draw" in ada.dms[-1].enabled:
        await racko_turn(ada)
    [standings] = [dm for dm in ada.dms if "final standings" in dm]
    [result] = await world.results()
    assert [player.user_id for player in result.players] == [ada.id, None]
    assert "Your turn" in await ada.click(standings, "Rematch")


async def test_a_game_in_a_dm_is_kept_for_a_month_from_the_last_move(world):
    [ada] = world.friends(1)
    await ada.slash_in_dm("racko start", computers=3)
    for _month in range(2):
        with nothing_changes(world):
            await world.wait(30 * DAY)
            await world.restart()
        await racko_turn(ada)
    await world.wait(32 * DAY)
    assert "so I have closed it" in ada.dms[-1]


async def test_a_game_in_a_dm_is_stopped_before_another_starts(world):
    [ada] = world.friends(1)
    await ada.slash_in_dm("racko start")
    await world.wait(DAY)
    refusal = await refused(world, ada.slash_in_dm("racko start"))
    await ada.click(await ada.click(refusal, "End game"), "Abandon")
    assert "Your turn" in await ada.slash_in_dm("racko start")


async def test_start_during_ones_own_solo_game_offers_to_end_it(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1)
    refusal = await refused(world, ada.slash("racko start"))
    assert refusal.enabled == ["My cards", "End game"]
    await ada.click(await ada.click(refusal, "End game"), "Abandon")
    assert "At the table" in await ada.slash("racko start")
