"""The real `rackbot demo` process, and a visitor who uses its page in Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.async_api import expect

DEMO = [sys.executable, "-m", "bot", "demo", "--no-browser"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


def chromium_path():
    for path in filter(None, map(shutil.which, BROWSERS)):
        return path
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"Chromium is needed, and none of these is on PATH: {', '.join(BROWSERS)}")


@contextmanager
def running_demo(folder):
    """The process and its address. It works in `folder`, and keeps its temporary files there."""
    with subprocess.Popen(
        DEMO,
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            greeting = process.stdout.readline() + process.stdout.readline()
            assert "simulation" in greeting
            yield process, re.search(r"http://\S+", greeting)[0]
        finally:
            process.kill()


class Visitor:
    def __init__(self, page):
        self.page = page
        self.channel = page.get_by_role("log")

    def button(self, label):
        return self.channel.get_by_role("button", name=label, exact=True).last

    async def _settle(self):
        await self.page.wait_for_function("() => window.simcordPreview.ready")

    async def _act(self, action):
        """Returns whether the page took the action. It drops one that crosses a change."""
        await self._settle()
        async with self.page.expect_response("**/api/action") as answered:
            await action
        await self._settle()
        return not (await (await answered.value).json())["rejected"]

    async def tap(self, label):
        if not await self._act(self.button(label).click()):
            assert await self._act(self.button(label).click())

    async def sit_as(self, name):
        await self._act(self.page.get_by_label("Viewing as", exact=True).select_option(label=name))

    async def command(self, text):
        await self._settle()
        await self.page.locator("#channel-composer-input").fill(text)
        await self.page.get_by_label("Application commands").get_by_role("option").first.click()
        await self._act(self.page.locator("#send-message").click())

    async def pick(self, shown, label):
        await self._settle()
        await self.channel.get_by_text(shown).first.click()
        await self._act(self.page.get_by_role("listbox").get_by_role("option", name=label).click())

    async def sees(self, text):
        await expect(self.channel).to_contain_text(text)

    async def lay(self):
        """Play the first cards in the hand."""
        for number in "123":
            await self.tap(number)
            if await self.button("Play").is_enabled():
                break
        await self.tap("Play")

    async def vote(self):
        """React with the first letter that is not this seat's own."""
        own = re.search(r"Yours is (\w)", await self.channel.inner_text())
        place = 1 if own and own[1] == "A" else 0
        await self._act(self.channel.locator(".reaction-chip").nth(place).click())
