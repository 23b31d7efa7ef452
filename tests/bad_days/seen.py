"""What players and an operator can tell of a game: its boards, views, reminders and stored rows."""

import re
import sqlite3
from contextlib import closing

from bot.games.rackare.phases import RESULT_SECONDS
from tests.support.players import lay_all, letter_of


def is_plain(world, screen):
    return bool(world.env.backend.get_message(screen.channel_id, screen.id).content)


def boards(world):
    """The boards in the channel that look alive."""
    return [s for s in world.screens() if "My cards" in s.buttons and not is_plain(world, s)]


def board(world):
    found = boards(world)
    assert len(found) == 1, found
    return found[0]


def showing(world, text):
    return [screen for screen in world.screens() if text in screen]


def deadline(screen):
    """When the screen's countdown ends, or None if it has none."""
    found = re.search(r"<t:(\d+):R>", screen.text)
    return found and int(found[1])


def time_left(world):
    screen = board(world)
    assert deadline(screen), f"no countdown in {screen}"
    return deadline(screen) - world.env.now().timestamp()


def awaited(screen, friends):
    """Those whom a board is waiting for."""
    if found := re.search(r"Waiting for ([^·\n]*)", screen.text):
        return [friend for friend in friends if friend.name in re.findall(r"\w+", found[1])]
    if re.search("The King (shows|is showing|is picking|picks among)", screen.text):
        return [friend for friend in friends if f"{friend.name} is King" in screen]
    return []


def _is_live_view(screen):
    playable = "-# Round " in screen or "Low to high" in screen
    return playable and "no longer updates" not in screen


def dm_views(friend):
    """The views in a player's DM that look alive."""
    return [screen for screen in friend.dms if _is_live_view(screen)]


def views(friend):
    """The views that look alive, by DM and in the channel, oldest first."""
    found = [screen for screen in friend.dms + friend.ephemerals if _is_live_view(screen)]
    return sorted(found, key=lambda screen: screen.id)


async def tap(friend, *labels):
    """Tap buttons in the newest view, even one that has no link to the board."""
    for label in labels:
        await friend.click(views(friend)[-1], label)


async def _lay(friend):
    for number in "123":
        if "Play" not in views(friend)[-1].enabled:
            await tap(friend, number)
    await tap(friend, "Play")


async def blind_round(friends):
    """Play a King's round from the private views alone."""
    [ruler] = [friend for friend in friends if "You are King" in views(friend)[-1]]
    for writer in friends:
        if writer is not ruler:
            await _lay(writer)
    await tap(ruler, "Read all", "A")
    await ruler.world.wait(RESULT_SECONDS)


def _reminders(friend, troubles, screens):
    rang = {ring.message_id for ring in troubles.phones.of(friend)}
    offers = [screen for screen in screens if screen.id in rang and "My cards" in screen.enabled]
    return [screen for screen in offers if is_plain(friend.world, screen)]


def mentions(friend, troubles):
    """The plain messages with **My cards** in the channel that rang for a player, and name them."""
    return [
        s for s in _reminders(friend, troubles, friend.world.screens()) if f"<@{friend.id}>" in s
    ]


def dm_reminders(friend, troubles):
    return _reminders(friend, troubles, friend.dms)


def stored(world, query):
    with closing(sqlite3.connect(world.path)) as connection:
        return connection.execute(query).fetchone()[0]


def games_stored(world):
    return stored(world, "SELECT count(*) FROM games")


async def open_vote(world, friends, **options):
    """Play up to the first vote, with the first friend as King. Returns each writer's letter."""
    await world.start("rackare", friends, mode="democracy", **options)
    laid = await lay_all(world, friends)
    await friends[0].tap("Read all")
    return {friend: letter_of(world, cards) for friend, cards in laid.items()}
