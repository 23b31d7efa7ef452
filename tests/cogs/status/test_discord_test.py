"""The button in `/status` with which the bot tests Discord."""

import logging
import re
from unittest.mock import AsyncMock

import discord
import pytest

from bot.store.errors import FullError
from bot.timers import Timers
from tests.support.decks import MANAGER
from tests.support.events import Events
from tests.support.people import HOUR
from tests.support.players import racko_turn, whose_turn
from tests.support.server import mute
from tests.support.troubles import KINDS_OF_CHANNEL

STEPS = 19


@pytest.fixture
def boss(world):
    return world.friend("Boss", permissions=MANAGER)


async def run_test(boss, label="Test Discord"):
    await boss.click(await boss.slash("status"), label)
    await boss.world.wait(25)
    return [each for each in boss.ephemerals if "This is a test" not in each][-1]


def marked(report, mark):
    return dict(re.findall(rf"^{mark} (.+)\n-# (.+)", report.text, re.MULTILINE))


def messages_left(world):
    """Every message of the bot's that anyone but the tapper can see, and those in their DM."""
    backend = world.env.backend
    stored = (each for channel in backend.messages.values() for each in channel.values())
    return [x for x in stored if x.author_id == backend.bot_user.id and not x.is_ephemeral]


def threads(world):
    return [each for each in world.env.backend.channels.values() if each.thread_metadata]


async def test_every_step_works_and_only_a_closed_thread_is_left(
    world, troubles, boss, monkeypatch, caplog
):
    caplog.set_level(logging.INFO, "cogs.status")
    await (await Events(world, monkeypatch).make(after=HOUR)).interest(boss)
    report = await run_test(boss)
    assert f"Working: {STEPS}. Not working: 0. Not tried: 0." in report
    assert f"discord.py {discord.__version__}" in report
    assert "I closed the test's thread" in report
    assert [thread.thread_metadata.archived for thread in threads(world)] == [True]
    assert (messages_left(world), len(boss.ephemerals)) == ([], 1)
    assert b"tidy" not in await world.dump()
    assert caplog.text.count("✅") == STEPS


async def test_a_discord_that_differs_is_found_out(world, boss):
    """Plain simcord ignores nonces, and reopens no thread. It gives the bot Manage Threads."""
    report = await run_test(boss)
    assert marked(report, "❌") == {
        "Repeating a post with no double": "Discord posted it twice, though it had the same nonce.",
        "Opening a closed thread by posting": (
            "Discord took the post, but the thread is still closed."
        ),
    }
    assert (messages_left(world), threads(world)) == ([], [])


@pytest.mark.parametrize(
    ("request_", "step"),
    [
        ("GET /webhooks/*/messages/@original", "Updating a private message later"),
        ("DELETE /webhooks/*", "Sending a private file, and deleting it"),
        ("GET /guilds/*/members/*", "Looking up you and this channel"),
        ("POST /channels/*/messages", "Posting a message"),
        ("PATCH /channels/*/messages/*", "Turning plain text into a board"),
        ("PUT /channels/*/reactions/*", "Adding a reaction, and hearing of it"),
        ("GET /channels/*/reactions/*", "Counting reactions"),
        ("GET /channels/*/messages", "Finding a lost message of mine"),
        ("DELETE /channels/*/messages/*", "Deleting a message, and hearing of it"),
        ("POST /channels/*/threads", "Making a thread, and adding you"),
        ("PUT /channels/*/thread-members/*", "Making a thread, and adding you"),
        ("POST /users/@me/channels", "Sending you a DM, and editing it"),
    ],
)
async def test_a_refused_request_is_named_with_discords_codes(
    world, troubles, boss, request_, step
):
    async with troubles.failing(request_, status=400, code=50035, times=1):
        report = await run_test(boss)
    assert marked(report, "❌")[step] == "The request failed (status 400, code 50035)."
    assert "For a bug report" in report
    assert messages_left(world) == []


async def test_a_post_whose_reply_is_lost_is_owned_up_to(world, troubles, boss):
    async with troubles.losing_replies("POST /channels/*/threads"):
        assert "a test message or thread may be left" in await run_test(boss)
    assert len(threads(world)) == 1


async def test_it_tidies_up_though_the_disk_is_full(world, troubles, boss, monkeypatch):
    monkeypatch.setattr(Timers, "store", AsyncMock(side_effect=FullError))
    assert "Not working: 0" in await run_test(boss)
    assert messages_left(world) == []


async def test_what_the_simulations_assume_of_pictures_is_checked(troubles, boss):
    async with troubles.old_attachments_refused():
        assert list(marked(await run_test(boss), "❌")) == ["Keeping the picture through an edit"]
    async with troubles.uploads_refused():
        assert "400001" in marked(await run_test(boss), "❌")["Uploading a picture"]


async def test_events_that_never_come_are_found_out(world, troubles, boss, monkeypatch):
    emit = world.env.backend.emit
    lost = "MESSAGE_REACTION_ADD", "MESSAGE_DELETE"
    monkeypatch.setattr(world.env.backend, "emit", lambda event, x: event in lost or emit(event, x))
    assert set(marked(await run_test(boss), "❌").values()) == {
        "Discord took the request, but sent me no word of it."
    }


@pytest.mark.parametrize("permission", ["view_channel", "send_messages", "attach_files"])
async def test_a_missing_permission_is_named_and_no_request_is_refused(troubles, boss, permission):
    async with troubles.without(permission):
        report = await run_test(boss)
    assert f"I need {permission.replace('_', ' ').title()} here." in marked(report, "⏭️").values()
    assert [
        each.path for each in troubles.requests if each.error and each.error.status == 403
    ] == []
    assert "Not working: 0" in report


@pytest.mark.parametrize("kind", KINDS_OF_CHANNEL[1:])
async def test_it_runs_in_any_kind_of_channel_with_closed_dms(world, troubles, boss, kind):
    await troubles.move_to(kind, [boss])
    troubles.close_dms(boss)
    report = await run_test(boss)
    assert "Working: 15. Not working: 0. Not tried: 4." in report
    assert "You take no DMs" in report
    assert messages_left(world) == []


async def test_what_a_restart_interrupts_is_tidied_later(world, troubles, boss):
    async with troubles.slow("GET", 10):
        await boss.click(await boss.slash("status"), "Test Discord")
        while not threads(world):
            await world.wait(10)
    await world.restart()
    assert messages_left(world)
    await world.wait(301)
    assert messages_left(world) == []
    assert threads(world)[0].thread_metadata.archived


async def test_a_game_in_the_channel_goes_on(world, troubles, boss):
    friends = world.friends(2)
    await world.start("racko", friends)
    before = [screen.id for screen in world.screens()]
    await run_test(boss)
    await racko_turn(whose_turn(friends))
    assert [screen.id for screen in world.screens()] == before


async def test_it_cannot_be_used_to_flood_a_channel(world, troubles, boss):
    status = await boss.slash("status")
    boss.send_click(status, "Test Discord")
    assert "has started" in await boss.click_late(status, "Test Discord")
    for _test in range(4):
        await run_test(boss)
    assert "5 tests on this server" in await run_test(boss)
    assert len(threads(world)) == 5
    await world.wait(HOUR)
    await mute(boss)
    assert "You cannot write here" in await run_test(boss)


async def test_the_report_is_in_swedish_and_the_log_in_english(troubles, boss, caplog):
    caplog.set_level(logging.INFO, "cogs.status")
    boss.locale = "sv-SE"
    async with troubles.without("attach_files"):
        report = await run_test(boss, "Testa Discord")
    assert marked(report, "⏭️")["Ladda upp en bild"] == "Jag behöver Bifoga filer här."
    assert "I need **Attach Files** here." in caplog.text
