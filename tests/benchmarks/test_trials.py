"""Short runs of the trials in `benchmarks`, and the fake Discord's rules that they rely on."""

import asyncio

import aiohttp
import pytest

from benchmarks import crash, faults
from tests.support.fake_discord import interactions
from tests.support.fake_discord.model import User
from tests.support.fake_discord.server import FakeDiscord


def problems(report):
    return {name: found for name, found in report.problems.items() if found}


async def test_games_come_through_kills_and_a_failing_discord():
    # Both runs mostly wait, so they share the time.
    killed, failed = await asyncio.gather(
        crash.run(kills=3, games=4, seed=0, length=1), faults.run(games=4, seed=0, length=1)
    )
    assert problems(killed) == {}
    assert problems(failed) == {}
    assert set(killed.figures["games"]) == {"racko", "king", "democracy"}
    assert failed.figures["failed on purpose"] > 0
    assert failed.figures["gateway"]["dropped"] > 0


@pytest.fixture
async def fake():
    fake = FakeDiscord()
    async with fake.serving(), aiohttp.ClientSession(f"{fake.url}/api/") as fake.client:
        yield fake


@pytest.fixture
def still_clock(monkeypatch):
    monkeypatch.setattr("tests.support.fake_discord.limits.Bucket.reset_after", 1)


async def send(fake, channel, **request):
    request = request or {"json": {"content": "Hello"}}
    async with fake.client.post(f"channels/{channel.id}/messages", **request) as response:
        return response.status, response.headers, await response.json()


@pytest.mark.usefixtures("still_clock")
async def test_the_fake_limits_a_channel_and_the_whole_bot(fake):
    channel = fake.channels.add_channel(1)
    replies = [await send(fake, channel) for _ in range(6)]
    assert [status for status, _, _ in replies] == [200] * 5 + [429]
    assert [headers["X-RateLimit-Remaining"] for _, headers, _ in replies] == list("432100")

    replies = [await send(fake, fake.channels.add_channel(1)) for _ in range(45)]
    assert [body.get("global") for _, _, body in replies] == [None] * 44 + [True]

    fake.limits.enforced = False
    assert (await send(fake, channel))[0] == 200


async def test_the_fake_knows_a_nonce_again_in_a_body_with_a_file(fake):
    channel = fake.channels.add_channel(1)
    for _ in range(2):
        form = aiohttp.FormData()
        form.add_field("payload_json", '{"content": "Rack", "nonce": "n", "enforce_nonce": true}')
        form.add_field("files[0]", bytes(2 * 2**20), filename="rack.png")
        assert (await send(fake, channel, data=form))[0] == 200
    assert [message.text for message in channel.messages.values()] == ["Rack"]


async def test_the_fake_refuses_a_late_answer(fake):
    channel = fake.channels.add_channel(1)
    interaction = fake.interactions.command(User("Ada"), channel, "racko start", {})
    interaction.created -= interactions.ANSWER_SECONDS + 1
    path = f"interactions/{interaction.id}/{interaction.token}/callback"
    async with fake.client.post(path, json={"type": 4, "data": {"content": "Late"}}) as response:
        assert (await response.json())["code"] == 10062
    assert not channel.messages
