"""`python -m benchmarks.load.launch URL MODE`: `rackbot`, with its own limits set by the mode.

- `paced` changes nothing.
- `unlimited` has no limit on requests.
- `warming` takes up stored games and writes their messages as fast as it can, until SIGUSR1.

SIGUSR2 makes it print how many asyncio tasks it has.
"""

import asyncio
import os
import signal
import sys
from contextlib import ExitStack
from unittest.mock import patch

from bot.cli import main
from tests.support.fake_discord.redirect import redirect

PLENTY = 10**6
CHANGES: dict[str, dict[str, object]] = {
    "paced": {},
    "unlimited": {
        "bot.messages.rate_limiter.SLOTS": PLENTY,
        "bot.messages.dm_opener.LIMITS": (),
    },
    "warming": {
        "bot.messages.rate_limiter.REST_SECONDS": 0,
        "cogs.table.connection.GAMES_A_SECOND": 100,
    },
}

if __name__ == "__main__":
    redirect(sys.argv.pop(1))
    changes = ExitStack()
    for name, value in CHANGES[sys.argv.pop(1)].items():
        changes.enter_context(patch(name, value))
    signal.signal(signal.SIGUSR1, lambda *_: changes.close())
    signal.signal(signal.SIGUSR2, lambda *_: os.write(1, b"%d\n" % len(asyncio.all_tasks())))
    main()
