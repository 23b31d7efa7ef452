"""The first run at a terminal."""

import asyncio
import os
import stat
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.support.fake_discord.process import rackbot
from tests.support.fake_discord.server import TOKEN
from tests.support.loopback import HUNG_SECONDS, Loopback

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
ENV_EXAMPLE = Path(__file__).parents[2] / ".env.example"


class Terminal:
    def __init__(self, keyboard):
        self.shown, self._read, self._keyboard = "", 0, keyboard

    async def until(self, text):
        while text not in self.shown[self._read :]:
            self.shown += (await asyncio.to_thread(os.read, self._keyboard, 4096)).decode()
        self._read = self.shown.index(text, self._read) + len(text)

    async def paste(self, text):
        await self.until("press Enter:")
        # What is typed before the echo is off is thrown away.
        while termios.tcgetattr(self._keyboard)[3] & termios.ECHO:
            await asyncio.sleep(0.01)
        os.write(self._keyboard, f"{text}\n".encode())


@asynccontextmanager
async def at_a_terminal(loopback):
    keyboard, screen = pty.openpty()
    try:
        async with (
            rackbot(loopback.fake.url, loopback.folder, settings={}, terminal=screen),
            asyncio.timeout(HUNG_SECONDS),
        ):
            os.close(screen)
            yield Terminal(keyboard)
    finally:
        os.close(keyboard)


async def test_it_asks_until_a_token_works_and_then_runs(loopback, tmp_path):
    loopback.fake.portal["bot_public"] = True
    async with at_a_terminal(loopback) as terminal:
        await terminal.until("https://discord.com/developers/applications")
        await terminal.paste("two hush words")
        await terminal.paste("a.hush.token")
        await terminal.until("Discord refused that")
        assert not (tmp_path / ".env").exists()
        await terminal.paste(f' "{TOKEN}" ')
        await terminal.until("Strangers can invite")
        await terminal.until("https://discord.com/oauth2/authorize?client_id=42")
        await loopback.fake.gateway.connected.wait()
    assert TOKEN not in terminal.shown
    assert "hush" not in terminal.shown
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600


async def test_the_other_settings_are_kept_and_so_is_a_token_that_could_not_be_tried(tmp_path):
    settings = ENV_EXAMPLE.read_text() + "# Åsa's\nLOG_LEVEL=ERROR\n"
    (tmp_path / ".env").write_text(settings, encoding="utf-16", newline="\r\n")
    loopback = Loopback(tmp_path)
    async with loopback.fake.serving():
        pass  # Its port is closed from here on.
    async with at_a_terminal(loopback) as terminal:
        await terminal.paste(TOKEN)
        await terminal.until("Check the network")
    expected = settings.replace("\nDISCORD_TOKEN=\n", f"\nDISCORD_TOKEN={TOKEN}\n")
    assert (tmp_path / ".env").read_text(encoding="utf-8") == expected != settings


async def test_a_token_that_cannot_be_saved_serves_for_this_run(loopback, tmp_path):
    (tmp_path / ".env").mkdir()
    async with at_a_terminal(loopback) as terminal:
        await terminal.paste(TOKEN)
        await terminal.until("The token is not saved")
        await loopback.fake.gateway.connected.wait()
    assert loopback.fake.gateway.identity["token"] == TOKEN
