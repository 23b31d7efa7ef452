"""`start` works in every kind of channel, and refuses at once where the game could not go on."""

import pytest

from tests.bad_days.seen import board, games_stored, open_vote, showing
from tests.support.troubles import KINDS_OF_CHANNEL

GAMES = ["racko", "rackare"]


async def refusal(world, friend, game):
    answer = await friend.slash(f"{game} start")
    assert answer.ephemeral
    assert world.screens() == []
    assert games_stored(world) == 0
    return answer


@pytest.mark.parametrize("kind", KINDS_OF_CHANNEL)
async def test_a_game_is_played_with_only_the_invites_permissions(world, troubles, kind):
    _ada, bo, _cy = friends = world.friends(3)
    await troubles.move_to(kind, friends)
    letters = await open_vote(world, friends, points_target=1)
    for friend in friends:
        await friend.react(board(world), letters[bo])
    await world.wait(6)
    [standings] = showing(world, "final standings")
    assert "🏆 Bo" in standings
    assert [request.path for request in troubles.requests if request.error] == []


@pytest.mark.parametrize("game", GAMES)
async def test_a_private_thread_is_refused_until_the_bot_is_mentioned_there(world, troubles, game):
    ada, *_guests = friends = world.friends(3)
    await troubles.move_to("private thread", friends, with_bot=False)
    assert "mention" in (await refusal(world, ada, game)).text.lower()
    await troubles.mention_bot(ada)
    await world.start(game, friends)
    assert "Waiting for" in board(world)


@pytest.mark.parametrize("game", GAMES)
async def test_a_locked_thread_is_refused(world, troubles, game):
    [ada] = world.friends(1)
    await troubles.move_to("thread", [ada])
    async with troubles.locked():
        assert "locked" in await refusal(world, ada, game)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("kind", "permission", "name"),
    [
        ("voice chat", "connect", "Connect"),
        ("thread", "send_messages_in_threads", "Send Messages in Threads"),
        ("private thread", "send_messages_in_threads", "Send Messages in Threads"),
        ("forum post", "send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_permission_that_the_kind_of_channel_needs_is_named(
    world, troubles, game, kind, permission, name
):
    [ada] = world.friends(1)
    await troubles.move_to(kind, [ada])
    async with troubles.without(permission):
        assert name in await refusal(world, ada, game)
