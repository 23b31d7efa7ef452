"""`python -m benchmarks.launch URL [ARGUMENTS]`: `rackbot`, with Discord's addresses changed."""

import sys

from benchmarks.redirect import redirect
from bot.cli import main

if __name__ == "__main__":
    redirect(sys.argv.pop(1))
    main()
