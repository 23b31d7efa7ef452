"""Drawing a layout's picture, and falling back to text if drawing or uploading it fails."""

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
"""A thread used only for drawing, so that pictures do not delay computer players' moves."""


async def draw(layout: Layout, attached: KeptFile | None) -> None:
    """Draw and cache the layout's picture in a thread, unless it is already `attached`."""
    picture = layout.picture
    if picture and not keeps_picture(layout, attached):
        with suppress(Exception):  # `attempts` gets the same error, and logs it.
            await asyncio.get_running_loop().run_in_executor(_THREAD, picture.png)


def attempts(
    layout: Layout, attached: KeptFile | None = None, *, upload: bool = True
) -> Iterator[Layout]:
    """Yield the versions of a layout to try in turn, until Discord accepts one.

    The order is: keeping the `attached` picture, uploading the picture, and with no picture. An
    interaction response passes `upload=False`, and leaves the upload to a send queue.
    """
    picture = layout.picture
    if picture is None or keeps_picture(layout, attached):
        yield layout
    if picture and upload:  # Upload even if attached, as Discord may fail to keep the old file.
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
    """Call `write` with each layout until Discord accepts one, and return that layout.

    If Discord rejects them all, raise the last `RejectedError`.
    """
    for layout in layouts:
        try:
            with classifying_errors():
                await write(layout)
        except RejectedError as error:
            log.warning("Discord rejected a message (%s).", error)
            rejection = error
        else:
            return layout
    raise rejection
