"""Getting a page's picture ready, and doing without it if need be."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from bot.errors import log_fault
from bot.messages.layout import Page
from bot.messages.sent import Post

log = logging.getLogger(__name__)

_EASEL = ThreadPoolExecutor(1, "easel")
"""A queue of pictures then holds up no other work in a thread, such as a computer's move."""


async def draw(page: Page, attached: str | None) -> bool:
    """Draw a slow picture that is to be uploaded, and say whether all went well.

    A quick one costs less than handing it to a thread would.
    """
    picture = page.picture
    if picture and picture.name != attached and not picture.drawing.quick:
        try:
            await asyncio.get_running_loop().run_in_executor(_EASEL, picture.png)
        except Exception as error:
            log_fault(log, "drawing a picture", error)
            return False
    return True


def attempts(post: Post, page: Page, *, drawn: bool) -> Iterator[Page]:
    """What to try in turn: the page, then with its picture uploaded afresh, then without it."""
    if page.picture and drawn:
        if page.picture.name == post.picture:
            yield page
        yield page
    yield page.without_picture() if page.picture else page
