"""Getting a layout's picture ready, and doing without it if need be."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from bot.errors import log_error
from bot.messages.layout import Layout
from bot.messages.sent import SentMessage

log = logging.getLogger(__name__)

_THREAD = ThreadPoolExecutor(1, "pictures")
"""A thread for drawing alone, so that pictures hold up no computer's move."""


async def draw(layout: Layout, attached: str | None) -> bool:
    """Draw a slow picture that is to be uploaded, and say whether all went well.

    A quick one costs less than handing it to a thread would.
    """
    picture = layout.picture
    if picture and picture.name != attached and not picture.drawing.quick:
        try:
            await asyncio.get_running_loop().run_in_executor(_THREAD, picture.png)
        except Exception as error:
            log_error(log, "drawing a picture", error)
            return False
    return True


def attempts(message: SentMessage, layout: Layout, *, drawn: bool) -> Iterator[Layout]:
    """What to try in turn: the layout, then with its picture uploaded afresh, then without it."""
    if layout.picture and drawn:
        if layout.picture.name == message.picture:
            yield layout
        yield layout
    yield layout.without_picture() if layout.picture else layout
