"""Getting a layout's picture ready, and doing without it if need be."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot.discord_errors import RejectedError, classifying_errors
from bot.discord_internals import KeptFile
from bot.errors import log_error
from bot.ui.layout import Layout
from bot.ui.render import keeps_picture

log = logging.getLogger(__name__)

_THREAD = ThreadPoolExecutor(1, "pictures")
"""A thread for drawing alone, so that pictures hold up no computer's move."""


async def draw(layout: Layout, attached: KeptFile | None) -> None:
    """Draw a picture that is to be uploaded, away from the event loop."""
    picture = layout.picture
    if picture and not keeps_picture(layout, attached):
        with suppress(Exception):  # `attempts` meets the error again.
            await asyncio.get_running_loop().run_in_executor(_THREAD, picture.png)


def attempts(
    layout: Layout, attached: KeptFile | None = None, *, upload: bool = True
) -> Iterator[Layout]:
    """What to try in turn: the layout, then with its picture uploaded afresh, then in text alone.

    An answer may not `upload`, and leaves that to a send queue.
    """
    picture = layout.picture
    if picture is None or keeps_picture(layout, attached):
        yield layout
    if picture and upload:  # Discord does not promise to find a file that it already has.
        try:
            picture.png()
        except Exception as error:
            log_error(log, "drawing a picture", error)
        else:
            yield layout
    if (text := layout.in_text_alone()) != layout:
        yield text


async def first_accepted(
    layouts: Iterable[Layout], write: Callable[[Layout], Awaitable[object]]
) -> Layout:
    """Write layouts in turn until Discord takes one, and return it, or raise the last refusal."""
    for layout in layouts:
        try:
            with classifying_errors():
                await write(layout)
        except RejectedError as error:
            log.warning("Discord rejected a message (%s).", error)
            refusal = error
        else:
            return layout
    raise refusal
