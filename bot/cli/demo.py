"""`rackbot demo`: play in a browser, with no Discord."""

import asyncio
import threading
import webbrowser
from contextlib import AsyncExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from signal import SIG_IGN, SIGINT, SIGTERM, signal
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
    with TemporaryDirectory(prefix="rackbot-demo-") as folder, suppress(asyncio.CancelledError):
        asyncio.run(_serve(Path(folder), port, browser=browser))
    typer.echo("The demo has ended.")


def _cancel_on_first_signal() -> None:
    """Make the first SIGINT or SIGTERM cancel the current task, and ignore any later signals.

    A second signal would interrupt the clean-up, and the process would hang.
    """
    loop, task, signals = asyncio.get_running_loop(), asyncio.current_task(), (SIGINT, SIGTERM)
    assert task is not None

    def cancel(*_signal: object) -> None:
        for each in signals:
            signal(each, SIG_IGN)
        loop.call_soon_threadsafe(task.cancel)

    for each in signals:
        signal(each, cancel)


async def _serve(folder: Path, port: int, *, browser: bool) -> None:
    from simcord import SetupError  # noqa: PLC0415 - an optional extra

    from bot.demo.server import demo_server  # noqa: PLC0415

    _cancel_on_first_signal()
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
            # With some browsers, this call blocks until the window is closed.
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        await server.keep_fresh(preview)
