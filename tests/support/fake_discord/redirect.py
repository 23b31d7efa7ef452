"""Pointing discord.py at the fake."""

import discord
import yarl


def redirect(address: str) -> None:
    url = yarl.URL(address)
    discord.http.Route.BASE = str(url / "api")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws")
