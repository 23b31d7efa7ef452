"""What people at a table do and notice, apart from playing."""

import re
from contextlib import contextmanager

from simcord import ChannelHandle

from tests.support.players import racko_turn, whose_turn

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


def seconds_left(world):
    """How long the board says that the wait will last."""
    return round(int(re.search(r"<t:(\d+):R>", world.board.text)[1]) - world.env.now().timestamp())


async def run_out(world, deadlines=1):
    for _deadline in range(deadlines):
        await world.wait(seconds_left(world) + 1)


async def miss_two_turns(world, friends, absentee):
    for _turn in range(2):
        assert "(away)" not in world.board
        while (friend := whose_turn(friends)) is not absentee:
            await racko_turn(friend)
        await run_out(world)


async def chat(world, friend, messages=6):
    for _message in range(messages):
        await friend.member.send(world.channel, "ha")


@contextmanager
def counted_requests(world):
    """A list that gets the block's requests, less those that Discord's global limit leaves out."""
    start, counted = len(world.env.http_requests), []
    yield counted
    free = ("/interactions/", "/webhooks/")
    counted += [each for each in world.env.http_requests[start:] if not each.path.startswith(free)]


def reminders(friend):
    return [dm for dm in friend.dms if list(dm.buttons) == ["My cards"]]


def table_board(world):
    """The board itself, which a question or a notice may have come after."""
    return next(screen for screen in reversed(world.screens()) if "## " in screen)


def question(world):
    [screen] = [screen for screen in world.screens() if "Agree" in screen.buttons]
    return screen


async def open_thread(world, parent=None):
    backend = world.env.backend
    thread = backend.create_thread((parent or world.channel).id, "side table", world.guild.owner.id)
    await world.env.settle()
    return ChannelHandle(world.env, world.guild, thread)


def threads(world):
    """The server's threads, oldest first."""
    channels = world.env.backend.channels.values()
    ours = (each for each in channels if each.is_thread and each.guild_id == world.guild.id)
    return [ChannelHandle(world.env, world.guild, each) for each in ours]


async def leave(friend, game="racko", channel=None):
    """Leave a game, even if that forfeits it."""
    answer = await friend.slash(f"{game} leave", channel)
    if "Leave" in answer.enabled:
        await friend.click(answer, "Leave")


async def forget(friend):
    await friend.click(await friend.slash("scores forget-me"), "Forget me")


def everything_shown(world):
    """All that the bot has in channels and DMs, but for its private answers."""
    backend = world.env.backend
    return {
        stored.id: (stored.content, repr(stored.components))
        for messages in backend.messages.values()
        for stored in messages.values()
        if stored.author_id == backend.bot_user.id and not stored.is_ephemeral
    }


@contextmanager
def nothing_changes(world):
    before = everything_shown(world)
    yield
    assert everything_shown(world) == before


async def refused(world, request):
    """The answer to a command or a click, which must be private and change nothing."""
    with nothing_changes(world):
        answer = await request
    assert answer.ephemeral
    return answer
