"""No supervisor can make the bot spend Discord's 1,000 logins a day."""

import time

import pytest

from bot.cli.logins import FREE_LOGINS, HOUR, LONGEST_GAP, Logins
from tests.support.fake_discord.server import TOKEN


async def test_a_refused_token_is_not_sent_again_but_a_new_one_is(loopback, tmp_path):
    assert "not sent again" not in await loopback.refusal(DISCORD_TOKEN="a.wrong.token")
    assert "not sent again for 60 min" in await loopback.refusal(DISCORD_TOKEN="a.wrong.token")
    assert loopback.fake.logins == 1
    assert "a.wrong.token" not in (tmp_path / "rackbot.db.logins").read_text()
    await loopback.start_and_kill(RATION_LOGINS="1")
    assert loopback.fake.logins == 2


async def test_a_bot_that_keeps_starting_waits_and_can_be_stopped(loopback, tmp_path):
    path = tmp_path / "rackbot.db"
    for _ in range(20):
        Logins(path, TOKEN).note_start(time.time())
    async with loopback.running(DISCORD_TOKEN=TOKEN, RATION_LOGINS="1") as process:
        assert b"Discord rations logins" in await process.stderr.readline()
        process.terminate()
        assert b"Traceback" not in (await process.communicate())[1]
    assert loopback.fake.logins == 0


async def test_a_start_is_counted_though_the_bot_is_killed(loopback, tmp_path):
    path = tmp_path / "rackbot.db"
    for _ in range(FREE_LOGINS - 1):
        Logins(path, TOKEN).note_start(now := time.time())
    await loopback.start_and_kill(RATION_LOGINS="1")
    assert len(Logins(path, TOKEN)._recent(now)) == FREE_LOGINS


@pytest.mark.parametrize("shards", [1, 2, 4, 16])
@pytest.mark.parametrize("uptime", [0.1, 30, 80, 400])
def test_a_crash_loop_stays_well_under_the_daily_limit(tmp_path, shards, uptime):
    logins, now, spent = Logins(tmp_path / "db", TOKEN, shards), 0, 0
    while (now := now + logins.wait(now)) < 24 * HOUR and spent < 1000:
        logins.note_start(now)
        now, spent = now + uptime, spent + shards
    assert 100 < spent < 700


def test_ordinary_restarts_never_wait(tmp_path):
    for now in [*range(10), *range(2 * HOUR, 24 * HOUR, 600)]:
        logins = Logins(tmp_path / "db", TOKEN)
        assert logins.wait(now) == 0
        logins.note_start(now)


def test_a_refusal_lapses_and_a_clock_set_back_prolongs_no_wait(tmp_path):
    logins, now = Logins(tmp_path / "db", TOKEN), 100 * HOUR
    for _ in range(30):
        logins.note_start(now)
    logins.note_rejection(now)
    assert (logins.wait(now), logins.barred_for(now)) == (LONGEST_GAP, HOUR)
    for other in (0, now + HOUR):
        assert (logins.wait(other), logins.barred_for(other)) == (0, 0)


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"starts": "x"}'])
def test_a_damaged_record_is_begun_again(tmp_path, content):
    (tmp_path / "db.logins").write_bytes(content)
    Logins(tmp_path / "db", TOKEN).note_rejection(5)
    assert Logins(tmp_path / "db", TOKEN).barred_for(5) == HOUR
