"""`/status`, and the log's lines about games."""

import logging
import re
from importlib import metadata

import pytest

from bot.tables import play
from tests.support import daily_prompt
from tests.support.decks import MANAGER
from tests.support.people import DAY, HOUR
from tests.support.players import racko_turn, whose_turn
from tests.support.troubles import sending_to


@pytest.fixture
def boss(world):
    return world.friend("Boss", permissions=MANAGER)


async def test_a_manager_sees_the_version_the_uptime_and_the_last_backup(world, boss):
    await world.wait(2 * DAY + HOUR)
    status = await boss.slash("status")
    assert status.ephemeral
    assert f"Rackbot {metadata.version('rackbot')}" in status
    assert "running for 2 days" in status
    [made] = re.findall(r"Last backup: <t:(\d+):f>", status.text)
    assert 0 < world.env.now().timestamp() - int(made) <= HOUR
    assert "every permission" in status
    assert "None in the last 7 days" in status
    assert str(world.path.parent) not in status


async def test_nobody_else_sees_it_or_can_use_its_button(world, boss):
    [ada] = world.friends(1)
    assert "needs the Manage Server" in await ada.slash("status")
    assert "needs the Manage Server" in await ada.click_late(
        await boss.slash("status"), "Test Discord"
    )
    assert world.screens() == []


@pytest.mark.parametrize(
    ("kind", "permission", "line"),
    [
        ("text", "view_channel", "View Channel for any game"),
        ("text", "send_messages", "Send Messages for any game"),
        ("text", "add_reactions", "Add Reactions for games with votes"),
        ("text", "read_message_history", "Read Message History for games with votes"),
        ("text", "attach_files", "Attach Files to show pictures"),
        ("text", "create_public_threads", "Create Public Threads to open a game in a thread"),
        ("thread", "send_messages_in_threads", "Send Messages in Threads for any game"),
        ("voice chat", "connect", "Connect for any game"),
    ],
)
async def test_what_the_bot_lacks_here_is_named(troubles, boss, kind, permission, line):
    await troubles.move_to(kind, [boss])
    assert "every permission" in await boss.slash("status")
    async with troubles.without(permission):
        status = await boss.slash("status")
    assert re.findall(r"I need (.+)\.", status.text) == [line]


async def test_a_game_that_stalls_is_in_the_log_the_racks_and_the_status(
    world, troubles, boss, caplog
):
    caplog.set_level(logging.INFO, "bot.tables")
    caplog.set_level(logging.INFO, "bot.messages")
    friends = world.friends(2)
    await world.start("racko", friends)
    async with troubles.without("send_messages"):
        await racko_turn(whose_turn(friends))
        assert f"I lack Send Messages in <#{world.channel.id}>" in friends[0].view
    await world.wait(HOUR)

    place = rf"Game \w{{16}} \(racko, server {world.guild.id}, channel {world.channel.id}\)"
    assert re.findall(rf"{place} (.+)", caplog.text) == [
        "opens its lobby.",
        "starts. Players: 2.",
        "stalls: the bot lacks Send Messages.",
        "can use its channel again.",
        "stalls: too few players are left.",
        "ends (idle), with no result.",
    ]
    assert not any(each.name in caplog.text or str(each.id) in caplog.text for each in friends)
    await world.restart()
    status = await boss.slash("status")
    assert "I lacked Send Messages." in status
    assert f"<#{world.channel.id}>" in status
    await world.wait(7 * DAY)
    assert "None in the last 7 days" in await boss.slash("status")


async def test_another_server_sees_nothing_of_it(world, troubles, boss):
    async with troubles.without("send_messages"):
        await boss.slash("racko start")
    assert "I lacked Send Messages." in await boss.slash("status")
    other = world.env.create_guild()
    channel = other.create_text_channel("theirs")
    await world.env.settle()
    stranger = world.friend("Stranger", permissions=MANAGER, guild=other)
    assert "None in the last 7 days" in await stranger.slash("status", channel)


async def test_failed_requests_are_put_in_words_once_each_and_at_most_five(world, troubles, boss):
    friends = world.friends(2)
    await world.start("racko", friends, pace="relaxed")
    for status, code in (503, 0), (503, 0), (403, 50013), (400, 200000):
        async with troubles.failing(lambda r: r.is_public, status=status, code=code, times=1):
            await racko_turn(whose_turn(friends))
            await world.wait(10)
    async with troubles.failing("POST /interactions/*", status=404, code=10062):
        boss.send_click(world.board, "More")
        await world.env.settle()
    assert re.findall(r"⚠️ (.+)", (await boss.slash("status")).text) == [
        "My answer to a tap or a command did not reach Discord in time.",
        "AutoMod blocked one of my messages.",
        "Discord did not let me post or edit a message.",
        "A message did not get through to Discord, so I tried again.",
    ]
    for number in range(3):
        world.channel = world.guild.create_text_channel(f"closed{number}")
        async with troubles.without("send_messages"):
            await boss.slash("racko start")
    assert (await boss.slash("status")).text.count("⚠️") == 5


async def test_a_refusal_with_no_known_cause_stalls_a_game_once_in_the_log(world, troubles, caplog):
    friends = world.friends(2)
    await world.start("racko", friends)
    async with troubles.failing(lambda request: request.is_public, status=403, code=50013):
        await racko_turn(whose_turn(friends))
        await world.wait(600)
        assert "Discord does not let me update the board" in friends[0].view
    assert caplog.text.count("stalls: its messages keep failing") == 1


async def test_a_failed_dm_is_not_blamed_on_the_channel_and_names_nobody(world, troubles, boss):
    friends = world.friends(2)
    async with troubles.failing(sending_to(friends[0]), times=1):
        await world.start("racko", friends)
    status = await boss.slash("status")
    assert re.findall(r"⚠️ (.+)", status.text) == [
        "A player's cards did not reach them, so I tried again."
    ]
    assert str(friends[0].id) not in status


async def test_a_days_post_that_lacks_a_permission_is_among_the_troubles(world, troubles, boss):
    await daily_prompt.answer(boss, "an answer", world.channel)
    async with troubles.without("send_messages"):
        await world.wait(DAY + HOUR)
    assert re.findall(r"⚠️ (.+)", (await boss.slash("status")).text) == ["I lacked Send Messages."]


async def test_a_bug_is_told_of_without_its_message(world, boss, monkeypatch, caplog):
    friends = world.friends(2)
    await world.start("racko", friends)
    monkeypatch.setattr(play, "move", lambda *_arguments: {}["a hidden card"])
    view = await (mover := whose_turn(friends)).slash("racko rack")
    await mover.click(view, "Draw")
    status = await boss.slash("status")
    assert "I hit a bug" in status
    assert "KeyError" in status
    assert "hidden" not in status
    assert b"hidden card" not in await world.dump()
    [error] = [record for record in caplog.records if record.levelno == logging.ERROR]
    error.levelno = logging.INFO  # It was meant.


async def test_it_is_in_swedish(world, troubles, boss):
    boss.locale = "sv-SE"
    await world.wait(3 * HOUR)
    async with troubles.without("send_messages"):
        await boss.slash("racko start")
        status = await boss.slash("status")
    for words in "igång i 3 timmar", "Jag saknade Skicka meddelanden", "behöver Skicka meddelanden":
        assert words in status
