"""The real `rackbot demo` process, and a visitor who uses its page in Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager

import pytest
from playwright.async_api import async_playwright, expect

DEMO = [sys.executable, "-m", "bot", "demo", "--no-browser"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 30_000
PHONE = {"width": 360, "height": 720}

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
    """Taps only what is on the screen. Playwright would scroll to anything else by itself."""

    def __init__(self, page):
        self.page = page
        self.channel = page.get_by_role("log")
        self.messages = self.channel.locator(".channel-message")

    def button(self, label):
        return self.channel.get_by_role("button", name=label, exact=True).last

    async def _settle(self):
        await self.page.wait_for_function("() => window.simcordPreview.ready", polling=20)

    async def act(self, action):
        """Do something that the page sends to the demo, which must accept it."""
        await self._settle()
        async with self.page.expect_response("**/api/action") as answered:
            await action
        receipt = await (await answered.value).json()
        assert receipt["settlement"] == "settled", receipt
        await self._settle()

    async def has_on_screen(self, control):
        await expect(control).to_be_in_viewport(ratio=0.99)

    async def press(self, control):
        await self.has_on_screen(control)
        await self.act(control.click())

    async def tap(self, label):
        await self.press(self.button(label))

    async def choose(self, label):
        """Go back to the welcome, and tap a game."""
        await self._settle()
        await self.page.get_by_role("button", name="↑ Games").click()
        await self.press(self.channel.get_by_role("button", name=label, exact=True).first)

    async def sit_as(self, name):
        await self.act(self.page.get_by_label("Viewing as", exact=True).select_option(label=name))

    async def say(self, text):
        await self.page.locator("#channel-composer-input").fill(text)
        await self.act(self.page.locator("#send-message").click())

    async def command(self, text):
        await self._settle()
        await self.page.locator("#channel-composer-input").fill(text)
        await self.page.get_by_label("Application commands").get_by_role("option").first.click()
        await self.act(self.page.locator("#send-message").click())

    async def pick(self, shown, label):
        await self._settle()
        await self.channel.get_by_text(shown).first.click()
        await self.act(self.page.get_by_role("listbox").get_by_role("option", name=label).click())

    async def use_menu(self, message, name):
        """Use one of the buttons that the page shows over a message, such as Delete."""
        await self.act(message.get_by_role("button", name=name).click())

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
        await self.press(self.channel.locator(".reaction-chip").nth(place))

    async def play_rack(self):
        """Play a hand of Rack-O to its end, giving each slot a tenth of the deck's numbers."""
        view = self.messages.last
        highest = int(re.search(r"1 to (\d+)", await view.inner_text())[1])
        cards = view.get_by_role("button", name=re.compile(r"^\d+$"))

        async def control(start):
            button = view.get_by_role("button", name=re.compile(rf"^{start} \d+$"))
            return button, int((await button.inner_text()).split()[-1])

        def slot(card):
            return (card - 1) * 10 // highest

        while await view.get_by_role("button", name="Draw").count():
            rack = [int(card) for card in await cards.all_inner_texts()]
            wrong = {place for place, card in enumerate(rack) if slot(card) != place}
            button, card = await control("Take")
            if slot(card) in wrong:
                await self.press(button)
            else:
                await self.tap("Draw")
                button, card = await control("Discard")
            await self.press(cards.nth(slot(card)) if slot(card) in wrong else button)

    async def finds_nothing_broken(self):
        """Check that each image has loaded, and that there is no link out and no word of DMs."""
        await self._settle()
        assert await self.page.evaluate("window.simcordPreview.diagnostics") == []
        images = self.channel.locator("img")
        assert await images.evaluate_all("all => all.every(image => image.naturalWidth > 0)")
        assert await self.channel.locator("a[href*='discord.com']").count() == 0
        assert "DM" not in await self.channel.inner_text()


@asynccontextmanager
async def visiting(url):
    """A visitor with a phone's screen, who confirms whatever the page asks."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path())
        context = await browser.new_context(viewport=PHONE)
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("dialog", lambda dialog: dialog.accept())
        page = await context.new_page()
        await page.goto(url)
        yield Visitor(page)
        assert errors == []
