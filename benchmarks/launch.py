"""`python -m benchmarks.launch URL [ARGUMENTS]`: `rackbot`, with Discord's addresses changed."""

import sys

import discord
import yarl

from bot.cli import main

if __name__ == "__main__":
    url = yarl.URL(sys.argv.pop(1))
    discord.http.Route.BASE = str(url / "api")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws")
    main()
