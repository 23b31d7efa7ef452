"""Run as a module with `URL [ARGUMENTS]`: `rackbot`, with Discord's addresses changed."""

import os
import sys

from bot.cli import logins, main
from tests.support.fake_discord.redirect import redirect

if __name__ == "__main__":
    redirect(sys.argv.pop(1))
    if "RATION_LOGINS" not in os.environ:  # The crash run starts the bot hundreds of times.
        logins.FREE_LOGINS = sys.maxsize
    main()
