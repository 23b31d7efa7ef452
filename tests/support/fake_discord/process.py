"""Running `rackbot` against the fake."""

import asyncio
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import IO

from bot.settings import Settings

DATABASE = "rackbot.db"
_ROOT = Path(__file__).parents[3]


@asynccontextmanager
async def rackbot(
    url: str,
    folder: Path,
    *arguments: str,
    settings: Mapping[str, str],
    log: IO[bytes] | int = PIPE,
    module: str = "tests.support.fake_discord.launch",
    terminal: int | None = None,
) -> AsyncIterator[Process]:
    """The process has no settings but these. It gets SIGKILL if it outlives the block.

    It has no terminal, unless it is given the file descriptor of one.
    """
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name.lower() not in Settings.model_fields
    }
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", module, url, *arguments),
        cwd=folder,
        env={**inherited, "PYTHONPATH": str(_ROOT), "DATABASE_PATH": DATABASE, **settings},
        stdin=terminal or DEVNULL,
        stdout=terminal or PIPE,
        stderr=terminal or log,
        start_new_session=bool(terminal),  # Or it would ask at the terminal that runs the tests.
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
