"""Requests that fail at random."""

import random
from collections import Counter

from aiohttp import web
from aiohttp.typedefs import Handler

from tests.support.fake_discord.api import reply
from tests.support.fake_discord.limits import too_many

KINDS = ("403", "404", "429", "500", "502", "503", "hang-up", "late 502", "late hang-up")
"""A late one comes after the request has taken effect."""


class Mishaps:
    def __init__(self, chance: random.Random) -> None:
        self.rate = 0.0
        self.counts: Counter[str] = Counter()
        self._chance = chance

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if self._chance.random() >= self.rate:
            return await handler(request)
        kind = self._chance.choice(KINDS)
        self.counts[kind] += 1
        if kind.startswith("late "):
            await handler(request)
        match kind.removeprefix("late "):
            case "hang-up":
                raise ConnectionResetError
            case "429":
                return too_many(self._chance.uniform(0.1, 1), "shared")
            case "403":
                return reply({"code": 50013, "message": "Missing Permissions"}, 403)
            case status:
                return reply({"code": 0, "message": "A mishap"}, int(status))
