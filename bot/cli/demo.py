"""`rackbot demo`: play in a browser, with no Discord."""

import asyncio
import signal
import threading
import webbrowser
from contextlib import AsyncExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.cli.support import CommandError, set_up_logging


def demo(
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to serve on. 0 picks a free one.")
    ] = 0,
) -> None:
    """Play both games in a simulation of Discord. Needs no token."""
    if find_spec("simcord") is None:
        raise CommandError(
            "The demo needs simcord, which is not installed. In Rackbot's folder, run\n"
            '  pip install ".[demo]"\n'
            "or\n"
            "  uv sync --extra demo"
        )
    set_up_logging("ERROR")  # simcord causes a false warning about intents as it starts.
    # SIGTERM takes the way out that asyncio gives Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_signal: signal.raise_signal(signal.SIGINT))
    with TemporaryDirectory(prefix="rackbot-demo-") as folder, suppress(KeyboardInterrupt):
        asyncio.run(_serve(Path(folder), port, browser=browser))
    typer.echo("The demo has ended.")


async def _serve(folder: Path, port: int, *, browser: bool) -> None:
    from simcord import SetupError  # noqa: PLC0415 - an optional extra

    from bot.demo.server import demo_server  # noqa: PLC0415

    async with demo_server(folder) as server, AsyncExitStack() as stack:
        try:
            preview = await stack.enter_async_context(server.preview(port))
        except SetupError as error:
            hint = " Choose another with --port." if isinstance(error.__cause__, OSError) else ""
            raise CommandError(f"The demo cannot start ({error}).{hint}") from None
        typer.echo(
            "This is a simulation: the real bot, with no connection to Discord. Nothing is kept.\n"
            f"Play at {preview.url}\n"
            "Press Ctrl-C to end."
        )
        if browser:
            # With some browsers, this call lasts as long as the window.
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        await server.keep_fresh(preview)
