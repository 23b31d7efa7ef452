"""Make the README's screenshots again, by playing the demo in Chromium."""

import asyncio
import re
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import Page, async_playwright

from bot.demo.server import demo_server

FOLDER = Path(__file__).parent / "images"
SEED = 3
PHONE_WIDTH = 360


class Camera:
    def __init__(self, page: Page) -> None:
        self.page, self.channel = page, page.get_by_role("log")

    async def settle(self) -> None:
        await asyncio.sleep(0.5)
        await self.page.wait_for_function("() => window.simcordPreview.ready")

    async def tap(self, *labels: str) -> None:
        for label in labels:
            await self.channel.get_by_role("button", name=label, exact=True).last.click()
            await self.settle()

    async def run(self, command: str) -> None:
        await self.page.locator("#channel-composer-input").fill(command)
        await self.page.get_by_label("Application commands").get_by_role("option").first.click()
        await self.page.locator("#send-message").click()
        await self.settle()

    async def fill_the_blanks(self) -> None:
        play = self.channel.get_by_role("button", name="Play", exact=True).last
        for number in "123":
            if not await play.is_enabled():
                await self.tap(number)

    async def shoot(self, words: str, name: str) -> None:
        """The last message that has these words."""
        path = FOLDER / f"{name}.png"
        await self.page.mouse.move(0, 0)
        await self.page.evaluate("document.activeElement.blur()")
        box = self.channel.locator(".component-container").filter(has_text=re.compile(words))
        await box.last.screenshot(path=path)
        Image.open(path).convert("RGB").quantize(256).save(path, optimize=True)


async def play(camera: Camera) -> None:
    await camera.settle()
    await camera.tap("Rack-O", "Draw")
    await camera.shoot("You drew", "racko")
    await camera.tap("Rackare!")
    await camera.channel.get_by_text("Your cards", exact=True).wait_for()
    await camera.fill_the_blanks()
    await camera.shoot("Your cards", "rackare")
    await camera.tap("Play")
    await camera.channel.get_by_text("won round 1").first.wait_for()
    await camera.settle()
    await camera.shoot("Rackare! · round 1", "winner")
    await camera.run("/rackare stop")
    await camera.tap("Abandon")
    await camera.run("/rackare start")
    await camera.shoot("At the table", "lobby")


async def main(folder: Path) -> None:
    async with (
        demo_server(folder, SEED) as server,
        server.preview(0) as preview,
        async_playwright() as p,
    ):
        refreshing = asyncio.create_task(server.keep_fresh(preview))
        browser = await p.chromium.launch(executable_path=shutil.which("chromium"))
        viewport = {"width": PHONE_WIDTH, "height": 1200}
        page = await browser.new_page(viewport=viewport, device_scale_factor=2)  # type: ignore[arg-type]
        await page.goto(preview.url)
        await play(Camera(page))
        refreshing.cancel()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
